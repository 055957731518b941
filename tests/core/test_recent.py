import threading
from concurrent.futures import ThreadPoolExecutor

from denota.core.recent import Recent


def test_the_least_recently_used_go_before_a_new_value_is_made():
    recent = Recent(5)
    for key in "aba":
        recent.get(key, key.upper, size=2)
    assert recent.get("c", lambda: [recent.find("a"), recent.find("b")], size=3) == ["A", None]


def test_a_value_is_made_once_and_holds_up_no_hit():
    recent, making, release, made = Recent(2), threading.Event(), threading.Event(), []
    recent.get("old", lambda: 1)

    def make():
        making.set()
        made.append(release.wait(60))
        return 2

    with ThreadPoolExecutor(3) as pool:
        waiting = [pool.submit(recent.get, "new", make) for _ in range(3)]
        assert making.wait(60)
        assert recent.get("old", make) == 1
        release.set()
    assert ([one.result() for one in waiting], made) == ([2, 2, 2], [True])
