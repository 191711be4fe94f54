import os from 'node:os'

export const TABLE_HEAD = '| Work | x-cli | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|'

export const number = (value) => value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : WHOLE)
const WHOLE = { maximumFractionDigits: 0 }

export const time = (ms) => (ms < 1000 ? `${number(ms)} ms` : `${number(ms / 1000)} s`)
export const memory = (bytes) => `${number(bytes / MB)} MB`
export const MB = 2 ** 20

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2
}

export function hardware() {
  const cores = `${os.availableParallelism()} cores of ${os.cpus()[0].model.trim()}`
  const system = `${os.type()} ${os.arch()}, Node ${process.versions.node}`
  return `${cores}, ${number(os.totalmem() / MB / 1024)} GB, ${system}. Load at the start: ${number(os.loadavg()[0])}.`
}

/**
 * A line of the table. `against` is `{ name, value }`, and `format` shows both values. The target is one of `maxRatio`,
 * `max` and `min`.
 */
export function row(work, format, value, { against, maxRatio, max, min } = {}) {
  const ratio = against && value / against.value
  const [target, isMet] =
    (maxRatio && [`at most ${maxRatio}×`, ratio <= maxRatio]) ??
    (max && [`at most ${format(max)}`, value <= max]) ??
    (min && [`at least ${format(min)}`, value >= min]) ??
    []
  const compared = against ? [`${against.name}: ${format(against.value)}`, `${ratio.toFixed(2)}×`] : ['', '']
  const judged = target ? [target, isMet ? 'yes' : '**no**'] : ['', '']
  return `| ${[work, format(value), ...compared, ...judged].join(' | ')} |`
}

/** The lines for time and peak memory of two contestants, each `{ ms, peak }`. */
export const timeAndMemory = (work, ours, other, targets = {}) => [
  row(work, time, ours.ms, { against: { name: other.name, value: other.ms }, ...targets.time }),
  row('↳ peak memory', memory, ours.peak, { against: { name: other.name, value: other.peak }, ...targets.memory }),
]

/** Memory is flat if what survives garbage collection grows by no more than a tenth. */
export const flatMemory = (work, early, earlyName, late) => [
  row(`↳ live memory ${work}`, memory, late.live, { against: { name: earlyName, value: early.live }, maxRatio: 1.1 }),
  row(`↳ resident memory ${work}`, memory, late.rss, { against: { name: earlyName, value: early.rss } }),
]
