// Says that a file is too large before it is sent. The server refuses it too.
for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const most = Number(input.dataset.mostBytes);
    const over = input.files[0]?.size > most;
    input.setCustomValidity(over ? `The file is over the limit of ${most / 2 ** 20} MB.` : "");
    input.reportValidity();
  });
}
