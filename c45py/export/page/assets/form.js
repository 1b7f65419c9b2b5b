// Reads "Try a case" into the numbers that the model tests, as data/notations.py reads a cell.

const SECONDS_IN_A_DAY = 86400;
const DURATION = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;

// Each gives a field's number, or NaN if it cannot be read.
const READERS = {
  plain: (field) => field.valueAsNumber,
  amount: (field) => field.valueAsNumber,
  date: (field) => field.valueAsNumber / 1000 / SECONDS_IN_A_DAY,
  timestamp: (field) => Math.floor(field.valueAsNumber / 1000) - Number(field.dataset.origin),
  time: (field) => Math.floor(field.valueAsNumber / 1000),
  duration: (field) => durationSeconds(field.value.trim()),
};

const REMEDIES = {
  plain: "Give a number",
  amount: "Give a number",
  date: "Give a whole date",
  timestamp: "Give a whole date and time, with its seconds",
  time: "Give a whole time, with its seconds",
  duration: "Give hours, minutes and seconds, such as 1:30:00",
};

function durationSeconds(text) {
  const parts = DURATION.exec(text);
  if (!parts) return Number.NaN;
  const [, sign, hours, minutes, seconds = 0] = parts;
  const length = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  return sign ? -length : length;
}

// A field's value in single precision: NaN if it is unknown, and null if it cannot be read.
function fieldValue(field) {
  if (field.validity.badInput) return null;
  if (field.value.trim() === "") return Number.NaN;
  if (field.tagName === "SELECT") return Number(field.value);
  const number = Math.fround(READERS[field.dataset.measure](field));
  if (JSON.parse(field.dataset.unknown).includes(number)) return Number.NaN;
  return Number.isFinite(number) ? number : null;
}

// `answer` gets the values by column, and gives the parts of the reply. `light` then shows the way that the case
// took, and gets null where there is no case to show.
function serveForm(answer, light) {
  const form = document.getElementById("case");
  const fields = [...form.querySelectorAll("[data-column]")];
  const reply = document.getElementById("answer");
  let lastReading;

  function update() {
    const values = new Map(fields.map((field) => [Number(field.dataset.column), fieldValue(field)]));
    // Merely leaving a field must not scroll the tree, or have the reply read out again.
    const reading = [...values.values()].map(String).join();
    if (reading === lastReading) return;
    lastReading = reading;
    const unreadable = fields.filter((field) => values.get(Number(field.dataset.column)) === null);
    for (const field of fields) field.ariaInvalid = String(unreadable.includes(field));
    if (unreadable.length) {
      reply.replaceChildren(...unreadable.map(complaint));
      light(null);
      return;
    }
    reply.replaceChildren(...answer(values));
    light([...values.values()].every(Number.isNaN) ? null : values);
  }

  // A date that is only partly typed fires no `input`.
  for (const event of ["input", "change", "focusout"]) form.addEventListener(event, update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields are cleared only after this event.
  form.addEventListener("reset", () => setTimeout(update));
  update();
}

function complaint(field) {
  const name = element("b", "", field.labels[0].textContent);
  return element("p", "complaint", name, ` cannot be read. ${REMEDIES[field.dataset.measure]}, or leave it blank.`);
}

function predictionLine(label) {
  return element("p", "prediction", "Prediction: ", element("strong", "", model.classes[label]));
}
