// A double click that begins on a button is one click. By its second half the page may have changed,
// and another button, a link or a dialog's backdrop be under the pointer.
{
  let beganOnButton = false;
  for (const type of ["mousedown", "mouseup", "click"]) {
    const drop = (event) => {
      if (type === "mousedown" && event.detail === 1) beganOnButton = !!event.target.closest("button, .q-btn");
      if (event.detail > 1 && beganOnButton) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    };
    window.addEventListener(type, drop, { capture: true });
  }
}

// A browser lets a page write to the clipboard only during a click, so this cannot wait for the server.
window.addEventListener("click", (event) => {
  const copied = event.target.closest?.("[data-copy]")?.dataset.copy;
  if (copied === undefined) return;
  Quasar.copyToClipboard(copied).then(
    () => Quasar.Notify.create({ message: "Copied." }),
    () => Quasar.Notify.create({ message: "The browser did not allow that. Select the text instead.", type: "negative" }),
  );
});
