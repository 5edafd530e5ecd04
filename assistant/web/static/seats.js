// Keeps the seats page current, so that a device sees when it has been let in.

const { game, revision } = document.querySelector("#seats").dataset;

async function check() {
  if (!document.hidden && !document.querySelector("[name=spare_key]")?.value) {
    const reply = await fetch(`/games/${game}/revision`).catch(() => null);
    if (reply?.ok && (await reply.json()).revision !== Number(revision)) {
      location.replace(`/games/${game}/seats`);
      return;
    }
  }
  setTimeout(check, 500);
}

check();
