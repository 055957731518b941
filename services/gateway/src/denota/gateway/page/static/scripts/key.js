// The API key. It lasts as long as the tab, unless the user asks for it to be remembered.

const STORED = "denota.key";
const dialog = document.getElementById("key-dialog");
const form = dialog.querySelector("form");
const change = document.getElementById("change-key");
let asking;

export const currentKey = () => sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED);

/** Whether the user gave a key. Requests that are refused together share one dialog. */
export function askForKey(refused) {
  asking ??= new Promise((resolve) => {
    document.getElementById("key-refused").hidden = !refused;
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

change.hidden = !currentKey();
change.addEventListener("click", () => askForKey(false));
