// The API key. It lasts as long as the tab, unless the user asks for it to be remembered.

const STORED = "denota.key";
const dialog = document.getElementById("key-dialog");
const form = dialog.querySelector("form");
const change = document.getElementById("change-key");
const refusal = document.getElementById("key-refused");
const REFUSED = "The server refused that key.";
let asking;

export const currentKey = () => sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED);

export const bearer = (key) => (key ? { Authorization: `Bearer ${key}` } : {});

/** Whether the user gave a key. Requests that are refused together share one dialog. */
export function askForKey(refused) {
  asking ??= new Promise((resolve) => {
    refusal.textContent = refused ? REFUSED : "";
    document.getElementById("forget-key").hidden = !currentKey();
    dialog.returnValue = "";
    dialog.addEventListener("close", () => resolve(settle(dialog.returnValue)), { once: true });
    dialog.showModal();
  });
  return asking;
}

function settle(answer) {
  const { key, remember } = form.elements;
  if (answer === "use" || answer === "forget") {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(STORED);
  }
  if (answer === "use") {
    (remember.checked ? localStorage : sessionStorage).setItem(STORED, key.value.trim());
  }
  if (answer === "forget") location.reload();
  form.reset();
  change.hidden = !currentKey();
  asking = null;
  return answer === "use";
}

/** The dialog stays open until the server has accepted the key. */
async function check(event) {
  if (event.submitter.value !== "use") return;
  event.preventDefault();
  refusal.textContent = "";
  const headers = bearer(form.elements.key.value.trim());
  const response = await fetch("v1/access", { headers }).catch(() => null);
  if (response && response.status !== 401) return dialog.close("use");
  refusal.textContent = response ? REFUSED : "Cannot reach the server.";
  form.elements.key.select();
}

/** Call `changed` when the user puts another key in place of the current one. */
export function onNewKey(changed) {
  change.addEventListener("click", async () => (await askForKey(false)) && changed());
}

form.addEventListener("submit", check);
change.hidden = !currentKey();
