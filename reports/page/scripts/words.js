// Figures as text, as `reports/wording/words.py` writes them.

const UNBOUNDED = 1e300;

function style(digits, signDisplay, times, suffix = "") {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" };
  return {
    format: new Intl.NumberFormat("en", { ...options, signDisplay, useGrouping: times === 1 }).format,
    times,
    suffix,
  };
}

const STYLES = {
  share: style(1, "negative", 100, "%"),
  pp: style(1, "always", 100),
  number: style(2, "negative", 1),
  change: style(2, "always", 1),
  fine: style(3, "always", 1),
};

export function number(value, unit) {
  if (value === null || value === undefined) return "";
  if (Math.abs(value) >= UNBOUNDED) return value > 0 ? "∞" : "-∞";
  const { format, times, suffix } = STYLES[unit];
  const exact = (value * times).toFixed(40); // So that it is rounded once, from the same digits as in Python.
  return format(exact).replace(/^-(?=[0.]+$)/, "+") + suffix;
}

export const whole = (value) => value?.toLocaleString("en") ?? "";

export const count = (amount, noun) => `${whole(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const interval = (row, unit) => `${number(row.low, unit)} to ${number(row.high, unit)}`;

export const figure = (row, unit) =>
  `${number(row.estimate, unit)}${unit === "pp" ? " pp" : ""} (${interval(row, unit)})`;

export const listing = (words) => new Intl.ListFormat("en-GB").format(words);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
