// JSON whose integers keep their digits: beyond 2^53 they are `bigint`. All other text takes the native path.

/** A whole number of 16 digits or more, where a JSON value could stand. It may still lie inside a string. */
const LONG_INTEGER = /(?<=^|[\s:,[])-?[1-9]\d{15,999}(?=\s*(?:[,\]}]|$))/g

/** Big integers pass through native JSON as strings that begin with this, which no data can foresee. */
const newMark = (): string => `bigint${Math.random().toString(36).slice(2)}:`

export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text)
  if (!holdsRoundedInteger(value)) return value
  const mark = newMark()
  const isInString = stringTracker(text)
  const marked = text.replace(LONG_INTEGER, (digits: string, offset: number) =>
    Number.isSafeInteger(Number(digits)) || isInString(offset) ? digits : `"${mark}${digits}"`,
  )
  return JSON.parse(marked, (_key, inner: unknown) =>
    typeof inner === 'string' && inner.startsWith(mark) ? BigInt(inner.slice(mark.length)) : inner,
  )
}

function holdsRoundedInteger(root: unknown): boolean {
  const pending = [[root] as object]
  for (let container = pending.pop(); container; container = pending.pop()) {
    for (const value of Array.isArray(container) ? container : Object.values(container)) {
      if (typeof value === 'object' && value !== null) pending.push(value)
      else if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return true
    }
  }
  return false
}

/** Tells whether an offset of valid JSON lies inside a string. Offsets must be asked in rising order. */
function stringTracker(text: string): (offset: number) => boolean {
  let position = 0
  let inside = false
  return (offset) => {
    for (; position < offset; position++) {
      if (text[position] === '\\') position++
      else if (text[position] === '"') inside = !inside
    }
    return inside
  }
}

export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? 'null'
  } catch {
    const mark = newMark()
    const marked = JSON.stringify(value, (_key, inner) => (typeof inner === 'bigint' ? mark + inner : inner), indent)
    return marked.replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1')
  }
}
