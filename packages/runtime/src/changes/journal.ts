// What a run wrote, kept in the store as lines of JSON: a header, and then each fact about a write as it becomes known.

import { CallError } from '@x-cli/ir'
import { ifPossible, isRecord, mapChildren } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { Fields, Journal, JournalWrite, Run } from '../core/run.js'
import { REDACTED } from '../core/secrets.js'
import type { Store } from '../core/store.js'

const JOURNAL_VERSION = 1
export const JOURNAL_LIFETIME_MS = 7 * 24 * 3_600_000

export const journalKey = (caller: string, id: string): string => `runs/${caller}/${id}`

export async function openJournal(store: Store, caller: string, { id, tool }: Run): Promise<string> {
  const header = { version: JOURNAL_VERSION, id, tool, started_at: new Date().toISOString() }
  const key = journalKey(caller, id)
  await store.create(key, stringifyJson(header), JOURNAL_LIFETIME_MS)
  return key
}

export function recordFacts(
  store: Store,
  key: string,
  facts: Partial<JournalWrite> & { number: number },
): Promise<void> {
  const line = stringifyJson(facts)
  return store.append(key, line.includes('"$base64"') ? stringifyJson(removeFiles(facts)) : line)
}

/** An upload's content can be neither shown nor restored. */
const removeFiles = (value: unknown): unknown =>
  mapChildren(value, (inner, name) => (name === '$base64' ? REDACTED : removeFiles(inner)))

/** Nothing where this caller has no such run. */
export async function readJournal(store: Store, caller: string, id: string): Promise<Journal | undefined> {
  const lines = /^[\w-]{1,100}$/.test(id) ? await store.read(journalKey(caller, id)) : []
  // A crash may cut a line short. A write whose first line is cut was never sent.
  const [header, ...facts] = lines.map((line) => ifPossible(() => parseJson(line))).filter(isRecord)
  if (!header) return undefined
  const { version, ...about } = header
  if (version !== JOURNAL_VERSION)
    throw new CallError('NOT_ALLOWED', `The journal of ${id} has format ${version}, which needs a newer x-cli.`)
  const writes = new Map<unknown, Fields>()
  for (const fact of facts) writes.set(fact.number, { verdict: 'unknown', ...writes.get(fact.number), ...fact })
  return { ...about, writes: [...writes.values()] } as unknown as Journal
}

export async function requireJournal(store: Store, caller: string, id: string): Promise<Journal> {
  const journal = await readJournal(store, caller, id)
  if (journal) return journal
  const message = `There is no run ${JSON.stringify(id.slice(0, 100))} of yours with this backend. A journal lasts seven days.`
  throw new CallError('INVALID_ARGUMENTS', message)
}

/** A caller's journals, the latest first. */
export async function listJournals(store: Store, caller: string): Promise<Journal[]> {
  const journals: Journal[] = []
  for (const key of await store.list(`runs/${caller}`)) {
    const journal = await readJournal(store, caller, key.slice(key.lastIndexOf('/') + 1))
    if (journal) journals.push(journal)
  }
  return journals.sort((a, b) => b.started_at.localeCompare(a.started_at))
}
