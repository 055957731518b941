// Light, dark, or whichever the system prefers.

const STORED = "denota.theme";
const choice = document.getElementById("theme");

choice.value = document.documentElement.dataset.theme = localStorage.getItem(STORED) ?? "system";
choice.addEventListener("change", () => {
  document.documentElement.dataset.theme = choice.value;
  localStorage.setItem(STORED, choice.value);
});
