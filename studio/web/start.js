// Starts the page, and hands it whatever is dropped on the window as if it had been chosen in the file dialog.

import start from "./studio.js";

/** Every file under a dropped entry, each named by its path. Hidden folders, such as .git, are not entered. */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const files = [];
  const reader = entry.createReader();
  // A folder is read in batches, until one is empty.
  while (!entry.name.startsWith(".")) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    for (const inner of batch) files.push(...(await filesOf(inner)));
  }
  return files;
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  // The items can be read only before the first wait. A file that is dragged out of a chat may have no entry.
  const reading = [...event.dataTransfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesOf(entry) : (item.getAsFile() ?? []);
  });
  const chosen = new DataTransfer();
  try {
    for (const file of (await Promise.all(reading)).flat()) chosen.items.add(file);
  } catch {
    alert("有文件读不出来；请改用“选择文件夹”按钮。\nA file could not be read; use the button to choose the folder.");
    return;
  }
  const input = document.getElementById("files");
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

await start({ module_or_path: "studio_bg.wasm" });
document.getElementById("splash").remove();
