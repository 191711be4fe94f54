// Reads listings with `.all` and no rule, and compares each with what a plain loop reads from the same backend.

export const range = (length) => Array.from({ length }, (_, n) => n)

/** Plain `fetch`, so that neither the seed nor the truth depends on x-cli. */
export const plainClient =
  (base, headers = {}) =>
  async (method, path, body, moreHeaders) => {
    const response = await fetch(base + path, {
      method,
      headers: { 'content-type': 'application/json', ...headers, ...moreHeaders },
      body: JSON.stringify(body),
    })
    const text = await response.text()
    if (!response.ok) throw Object.assign(new Error(`${method} ${path}: ${text}`), { status: response.status })
    return text ? JSON.parse(text) : null
  }

// Some fields change between two reads, such as Superset's "3 seconds ago" and the order of a Gitea commit's files.
const identify = (row) => String(row?.id || row?.html_url || JSON.stringify(row))
const fingerprint = (rows) => rows.map(identify).sort().join()

/** Calls `readPage(0)`, `readPage(1)` and so on, until one brings no new row. */
export async function readPages(readPage) {
  const rows = []
  for (let n = 0; ; n++) {
    const seen = new Set(rows.map(identify))
    const added = ((await readPage(n)) ?? []).filter((row) => !seen.has(identify(row)))
    if (added.length === 0) return rows
    rows.push(...added)
  }
}

/** The values of a route's path parameters, or undefined if one has none. */
export function pickPathValues(path, values) {
  const names = [...path.matchAll(/{(.+?)}/g)].map(([, name]) => name)
  if (names.every((name) => name in values)) return Object.fromEntries(names.map((name) => [name, values[name]]))
}

export const fillPath = (path, values) => path.replace(/{(.+?)}/g, (_, name) => values[name])

/**
 * Sorts listings into whole, refused and wrong. Each is `{route, args, readTruth}`, and `run` runs a script.
 * A listing is unavailable if the backend refuses the plain loop too, as where a feature is switched off.
 */
export async function measureListings(listings, run) {
  const result = { whole: [], refused: [], wrong: [], unavailable: [] }
  for (const { route, args = {}, readTruth } of listings) {
    const truth = await readTruth().catch((error) => {
      if (!error.status) throw error
      result.unavailable.push({ route, status: error.status })
    })
    if (!truth) continue
    const { data, error, meta } = await run(`return api[${JSON.stringify(route)}].all(${JSON.stringify(args)})`)
    const entry = { route, rows: truth.length, calls: meta?.calls }
    if (error) result.refused.push({ ...entry, message: error.message })
    else if (fingerprint(data) === fingerprint(truth)) result.whole.push(entry)
    else result.wrong.push({ ...entry, got: data.length })
  }
  return result
}
