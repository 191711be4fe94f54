import fs from 'node:fs'
import { type Envelope, type Ir, takePlan } from '@x-cli/ir'
import { renderPlanTable } from '@x-cli/runtime'
import { InputError, isRecord, messageOf } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'

/** A failure's data is there to be read, not processed. */
const MAX_FAILURE_CHARS = 4000

/**
 * The data goes to stdout, or to `out`, which gets the `saved` download in its place. All else goes to stderr. A failure,
 * or data that is not whole, exits 1.
 */
export function report({ data, error, meta }: Envelope, out?: string, saved?: string): void {
  const {
    status: _status,
    headers = {},
    truncated,
    note,
    logs,
    calls: _calls,
    ...facts
  } = meta as Envelope['meta'] & Record<string, unknown>
  for (const line of [logs ?? [], note ?? [], truncated ?? []].flat()) console.error(line)
  for (const [name, value] of Object.entries(facts)) {
    if (!isRecord(value) || Object.keys(value).length > 0) console.error(`${name}: ${stringifyJson(value)}`)
  }
  // A reply with no body may have its result in a header, and a redirect has its address there.
  for (const [name, value] of Object.entries(headers)) {
    if (!error && (data === null || name === 'location')) console.error(`${name}: ${value}`)
  }
  if (error || truncated) process.exitCode = 1
  if (error) explain(error, data)
  else if (out === undefined) console.log(stringifyJson(data ?? null))
  else if (saved) writing(out, () => fs.copyFileSync(saved, out))
  else write(data, out)
}

/** Prints a plan's table for a person, whole on a terminal. Unless the call failed, the plan becomes the data. */
export function withPlanShown(envelope: Envelope, { lang }: Ir): Envelope {
  const [plan, meta] = takePlan(envelope.meta)
  if (!plan) return envelope
  console.error(renderPlanTable(plan, lang, process.stderr.isTTY ? plan.changes.length : undefined))
  if (plan.changes.length > 0)
    console.error(`${lang === 'zh' ? '执行这些更改：' : 'To make them: '}run --apply ${plan.id}`)
  return { ...envelope, data: envelope.error ? envelope.data : plan, meta }
}

function explain({ code, message }: NonNullable<Envelope['error']>, data: unknown): void {
  console.error(`error: ${code}: ${message}`)
  const details = data === null ? '' : stringifyJson(data)
  if (details) console.error(details.length > MAX_FAILURE_CHARS ? `${details.slice(0, MAX_FAILURE_CHARS)}…` : details)
}

/** The path of a reply that the runtime saved. `downloads` is the folder that it was told to save in. */
export const savedIn = (downloads: string, data: unknown): string | undefined =>
  isRecord(data) && typeof data.path === 'string' && data.path.startsWith(downloads) ? data.path : undefined

function write(data: unknown, out: string): void {
  writing(out, () => fs.writeFileSync(out, typeof data === 'string' ? data : `${stringifyJson(data ?? null)}\n`))
}

export function writing(out: string, work: () => void): void {
  try {
    work()
  } catch (error) {
    throw new InputError(`${out} cannot be written: ${messageOf(error)}`)
  }
}
