// Lists the words that are under 15 px. The labels on a map are left out, since they grow as it is zoomed.
() => {
  const top = document.querySelector("dialog[open]") ?? document.body;
  const faults = [];
  for (const element of top.querySelectorAll(":not(svg, svg *, .unseen, .unseen *)")) {
    const hasWords =
      element.matches("select, input[type=text], input:not([type])") ||
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const size =
      hasWords && element.checkVisibility() && Number.parseFloat(getComputedStyle(element).fontSize);
    if (size && size < 15) {
      faults.push(`small print: ${element.textContent.trim().slice(0, 30)} (${size} px)`);
    }
  }
  return [...new Set(faults)];
};
