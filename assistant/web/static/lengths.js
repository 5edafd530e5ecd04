// Formats a length, given in inches, in the unit that this device shows.

export function inches(length) {
  const isMetric = document.documentElement.dataset.unit === "cm";
  return isMetric ? `${Number((length * 2.54).toFixed(1))}\u00a0cm` : `${Number(length.toFixed(1))}″`;
}
