// Adds the form's answers to the link for typing in a card, so that they are still there on the way back.

const link = document.querySelector("#type-in");

link.addEventListener("click", () => {
  const answers = [...new FormData(link.closest("form"))].filter(([key]) => !key.startsWith("was."));
  link.search = new URLSearchParams({ set_up: new URLSearchParams(answers) });
});
