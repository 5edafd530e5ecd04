// Going off to type in a card takes the form's answers along, so that they are there on the way back.

const link = document.querySelector("#type-in");

link.addEventListener("click", () => {
  const answers = [...new FormData(link.closest("form"))].filter(([key]) => !key.startsWith("was."));
  link.search = new URLSearchParams({ set_up: new URLSearchParams(answers) });
});
