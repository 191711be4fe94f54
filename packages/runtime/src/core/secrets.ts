import { MASKED } from '@x-cli/ir'
import { isRecord, mapChildren, namesCredential, resemblesSecret, setOwn, utf8Bytes, utf8Text } from '@x-cli/util'

export const REDACTED = '[redacted]'
/** Where a request is shown: in place of a value that a rule fixes. */
export const FIXED = '[fixed]'

export const holdsMarker = (text: string): boolean => text.includes(MASKED) || text.includes(REDACTED)

/** Three words or more. A person may have written a marker there, but not in an address or in `Bearer [redacted]`. */
export const isProse = (text: string): boolean => /\S\s+\S+\s+\S/.test(text)

const PLAIN_NAME =
  /^(accept|content|origin|referer|host)|user|mail|account|login|phone|mobile|version|tenant|org|project|team|workspace|region|locale|lang|env$|environment|stage|format|provider|scope|audience|resource|domain|realm|company|database|device|platform|channel|role|^(app|client|db)$|type$|name$|url$|uri$|id$|账|用户/i

/** A configured value is a secret, unless its name says that it is a setting that replies may well repeat. */
export const holdsSecret = (name: string): boolean => resemblesSecret(name) || !PLAIN_NAME.test(name)

/** A copy in which each text that is named like a credential is redacted. `taken` receives those texts. */
export function withoutCredentials(value: unknown, taken: string[], name = ''): unknown {
  if (typeof value !== 'string')
    return mapChildren(value, (inner, key) => withoutCredentials(inner, taken, typeof key === 'number' ? name : key))
  if (value === '' || !namesCredential(name)) return value
  taken.push(value)
  return REDACTED
}

/** Replacing `admin` or `1234` wherever it occurs would spoil the data, and give the secret away by its gaps. */
const isDistinctive = (text: string): boolean =>
  text.length >= 10 || (text.length >= 6 && /[a-z]/i.test(text) && /[^a-z]/i.test(text))

/** The credentials in use, and their removal from whatever is shown. */
export class Secrets {
  readonly #fixed: string[]
  readonly #changing = new Map<string, string[]>()
  #all: string[] = []
  #distinctive: string[] = []
  #shortest = Number.POSITIVE_INFINITY

  constructor(values: string[]) {
    this.#fixed = values.flatMap(spellings)
    this.#index()
  }

  /** What several hold at present. */
  static union(all: Secrets[]): Secrets {
    return all.length === 1 && all[0] ? all[0] : new Secrets(all.flatMap((secrets) => secrets.list()))
  }

  /** Not private, since an executor's file has its own copy of this class. */
  list(): string[] {
    return this.#all
  }

  /** These and some more, for one caller. */
  with(values: string[]): Secrets {
    return new Secrets([...this.#fixed, ...values])
  }

  /** Notes a secret that replaces an earlier one. Calls in flight may echo that one, so it is kept for one more turn. */
  rotate(slot: string, value: string): void {
    const [current] = this.#changing.get(slot) ?? []
    if (current === value) return
    this.#changing.set(slot, current === undefined ? [value] : [value, current])
    this.#index()
  }

  redact(text: string): string {
    return text.length < this.#shortest ? text : without(text, this.#distinctive)
  }

  /** For the answer to a login, which may quote even the shortest password. */
  redactAll(text: string): string {
    return without(text, this.#all)
  }

  /** A short secret is recognised where it is the whole value of a field that is named like one. */
  redactField(name: string, text: string): string {
    return this.#all.includes(text) && resemblesSecret(name) ? REDACTED : this.redact(text)
  }

  /** Changes the value in place, so it must be the caller's own. */
  redactValue(value: unknown, name = ''): unknown {
    if (this.#all.length === 0) return value
    if (typeof value === 'string') return this.redactField(name, value)
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) value[index] = this.redactValue(value[index], name)
    } else if (isRecord(value)) {
      for (const key in value) this.#redactEntry(value, key)
    } else if (typeof value === 'number' || typeof value === 'bigint') {
      const digits = String(value)
      if (this.redactField(name, digits) === REDACTED) return REDACTED
    }
    return value
  }

  #redactEntry(record: Record<string, unknown>, key: string): void {
    const value = this.redactValue(record[key], key)
    const shownKey = this.redact(key)
    if (shownKey !== key) delete record[key]
    if (shownKey !== key || value !== record[key]) setOwn(record, shownKey, value)
  }

  #index(): void {
    const all = new Set([...this.#fixed, ...[...this.#changing.values()].flat().flatMap(spellings)])
    this.#all = [...all].filter(Boolean).sort((a, b) => b.length - a.length)
    this.#distinctive = this.#all.filter(isDistinctive)
    this.#shortest = this.#distinctive.at(-1)?.length ?? Number.POSITIVE_INFINITY
  }
}

/** As it is, without a prefix such as `Bearer`, and as a URL, a form or JSON would spell it. */
function spellings(value: string): string[] {
  const forms = [value, value.replace(/^[A-Za-z]+ (?=\S+$)/, '')]
  return forms.flatMap((form) => {
    if (/^[\w.-]*$/.test(form)) return [form]
    const inForm = new URLSearchParams({ _: form }).toString().slice(2)
    return [form, inForm, encodeURIComponent(utf8Text(utf8Bytes(form))), JSON.stringify(form).slice(1, -1)]
  })
}

function without(text: string, secrets: string[]): string {
  let rest = text
  for (const secret of secrets) if (rest.includes(secret)) rest = rest.replaceAll(secret, REDACTED)
  return rest
}
