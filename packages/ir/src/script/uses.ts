// What a script can be seen to call, without running it.

import type { Tool } from '../model.js'
import { listCallNames } from '../tools.js'
import { findEntryParameter, findShadowed } from './bindings.js'
import { readTokens, type Token } from './tokens.js'

const HELPERS = ['search', 'describe']
const FORMS = ['all', 'each', 'reply', 'merge']

export interface ScriptName {
  name: string
  position: Token['position']
}

/** A tool's name in a script: `api.name`, `api.billing.name` or `api['GET /path']`. */
export interface ScriptUse extends ScriptName {
  /** False where the name is only read, or where `api` may be another variable. A wrong name is then no mistake. */
  isCall: boolean
  /** The top-level argument names that a call writes out. */
  args: ScriptName[]
}

export interface ScriptUses {
  uses: ScriptUse[]
  /** False where `api` is passed on or indexed by a variable, so that the script may call anything. */
  isComplete: boolean
}

/** `apis` are the names that hold an API's operations. */
export function findScriptUses(code: string, apis: string[]): ScriptUses {
  const script = readTokens(code)
  if (!script) return { uses: [], isComplete: false }
  const entry = findEntryParameter(script)
  const names = entry?.isWord ? ['api', entry.text] : ['api']
  const shadowed = new Set(names.flatMap((name) => [...findShadowed(script, name, entry)]))
  const taken = readKeys(entry).filter(({ name }) => !HELPERS.includes(name) && !apis.includes(name))
  const uses: ScriptUse[] = taken.map((key) => ({ ...key, isCall: true, args: [] }))
  let isComplete = !entry || entry.isWord || (entry.text === '{' && taken.length === splitFields(entry).length)

  function visit(tokens: Token[]): void {
    for (const [at, token] of tokens.entries()) {
      visit(token.inner)
      if (!names.includes(token.text) || token === entry || !isVariable(tokens, at)) continue
      const { members, next } = readMembers(tokens, at + 1)
      const [first] = members
      const length = first && apis.includes(first.name) ? 2 : 1
      const [last, form, ...others] = members.slice(length - 1)
      if (!last) isComplete = false
      if (!last || HELPERS.includes(first?.name ?? '')) continue
      const isCall = next?.text === '(' && (!form || FORMS.includes(form.name)) && !others[0] && !shadowed.has(token)
      const name = last === first ? last.name : `${first?.name}.${last.name}`
      const [argument, after] = isCall ? next.inner : []
      const args = /^(,|as|satisfies)?$/.test(after?.text ?? '') ? readKeys(argument) : []
      uses.push({ name, position: last.position, isCall, args })
    }
  }
  visit(script)
  return { uses, isComplete }
}

/** The tools that a script can be seen to call. One whose name is computed is not among them. */
export function toolsCalledIn(code: string, tools: readonly Tool[], apis: string[]): Tool[] {
  const names = new Set(findScriptUses(code, apis).uses.map(({ name }) => name))
  return tools.filter((tool) => listCallNames(tool).some((name) => names.has(name)))
}

/** Through these a script may reach `api` without its name. */
const INDIRECT = /^(globalThis|eval|Function|constructor|this|arguments)$/

/** The names that a script uses only in statements of the form `await api.name(…)`, so that it never sees their results. */
export function findIgnoredCalls(code: string, apis: string[]): Set<string> {
  const { uses, isComplete } = findScriptUses(code, apis)
  if (!isComplete || listScriptWords(code).some((word) => INDIRECT.test(word))) return new Set()
  const locate = ({ line, column }: Token['position']): string => `${line}:${column}`
  const ignored = new Set<string>()
  function visit(tokens: Token[], holdsStatements: boolean): void {
    for (const [at, { text, inner }] of tokens.entries()) {
      visit(inner, text === '{')
      if (!holdsStatements || text !== 'await' || !/^([;({]|else)$/.test(tokens[at - 1]?.text ?? ';')) continue
      const { members, next } = readMembers(tokens, at + 2)
      const after = next?.text === '(' ? tokens[tokens.indexOf(next, at) + 1] : next
      const isEnd = !after || after.text === ';' || (after.isWord && !/^(in|instanceof|as|satisfies)$/.test(after.text))
      const name = members.at(-1)
      if (isEnd && name) ignored.add(locate(name.position))
    }
  }
  visit(readTokens(code) ?? [], true)
  const seen = uses.filter(({ isCall, position }) => !isCall || !ignored.has(locate(position))).map(({ name }) => name)
  return new Set(uses.map(({ name }) => name).filter((name) => !seen.includes(name)))
}

/** The names and strings of a script, without its comments. */
export function listScriptWords(code: string): string[] {
  const list = (tokens: Token[]): string[] =>
    tokens.flatMap(({ name, inner }) => [...(name ? [name] : []), ...list(inner)])
  return list(readTokens(code) ?? [])
}

/** A word is no variable where it names a member or a key, or stands in a type. */
function isVariable(tokens: Token[], at: number): boolean {
  const before = tokens[at - 1]?.text ?? ','
  return !/^(\??\.|typeof)$/.test(before) && !(/^[,;]$/.test(before) && tokens[at + 1]?.text === ':')
}

/** The chain of named members that starts here, and the token that follows it. */
function readMembers(tokens: Token[], start: number): { members: ScriptName[]; next: Token | undefined } {
  const members: ScriptName[] = []
  for (let at = start; ; at++) {
    const token = tokens[at]
    if (/^(\??\.|!)$/.test(token?.text ?? '')) continue
    const member = token?.isWord && /^\??\.$/.test(tokens[at - 1]?.text ?? '') ? toName(token) : readIndex(token)
    if (!member) return { members, next: token }
    members.push(member)
  }
}

const toName = ({ name, position }: Token): ScriptName | undefined =>
  name === undefined ? undefined : { name, position }

function readIndex(token: Token | undefined): ScriptName | undefined {
  const [index, more] = token?.text === '[' ? token.inner : []
  return index && !index.isWord && !more ? toName(index) : undefined
}

/** The first two tokens of each field of an object or a pattern. */
const splitFields = ({ inner }: Token): Token[][] =>
  inner.flatMap((_, at) => (at === 0 || inner[at - 1]?.text === ',' ? [inner.slice(at, at + 2)] : []))

function readKeys(object: Token | undefined): ScriptName[] {
  if (object?.text !== '{') return []
  // A comma between angle brackets, as in `Map<string, Pet, Tag>`, may separate types and not fields.
  const hasAngles = object.inner.some(({ text }) => text === '<')
  return splitFields(object).flatMap(([key, after]) => {
    const isField = after?.text === ':' || (!hasAngles && /^[,=]?$/.test(after?.text ?? ''))
    return (key && isField && (readIndex(key) ?? toName(key))) || []
  })
}
