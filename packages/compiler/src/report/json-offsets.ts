import type { Where } from '../problems/problem.js'

interface Member {
  key: number
  value: number
}

const LONG_CONTAINER = 1000
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//.source
const BLANK = new RegExp(`(?:[\\s:,]+|${COMMENT})*`, 'y')
const SCALAR = new RegExp(`${STRING}|[^\\s,\\]}/]+`, 'y')
const PLAIN = /[^"/[\]{}]*/.source
const BRACKET = /[[\]{}]/.source
/** Runs to the next bracket, but over only so many strings, which keeps the engine's stack small. */
const NEXT_BRACKET = new RegExp(
  `(?:${PLAIN}(?:${STRING}|${COMMENT})){1,100}(?:${PLAIN}${BRACKET})?|${PLAIN}${BRACKET}`,
  'y',
)

/** Finds values in valid JSON, which may have comments. It builds no tree, since the text may run to megabytes. */
export function createJsonFinder(text: string): (where: Where) => number {
  const containers = new Map<number, Map<string, Member>>()
  const ends = new Map<number, number>()
  const root = after(BLANK, text, 0)
  return ({ pointer, atKey }) => {
    let found: Member = { key: root, value: root }
    for (const key of pointer) {
      const members = containers.get(found.value) ?? membersAt(text, found.value, ends)
      containers.set(found.value, members)
      const member = members.get(String(key))
      if (!member) return found.value
      found = member
    }
    return atKey ? found.key : found.value
  }
}

function after(token: RegExp, text: string, offset: number): number {
  token.lastIndex = offset
  return token.test(text) ? token.lastIndex : text.length
}

const opens = (character: string | undefined): boolean => character === '{' || character === '['
const closes = (character: string | undefined): boolean => character === '}' || character === ']'

function membersAt(text: string, start: number, ends: Map<number, number>): Map<string, Member> {
  const members = new Map<string, Member>()
  if (!opens(text[start])) return members
  const isObject = text[start] === '{'
  let key = after(BLANK, text, start + 1)
  while (key < text.length && !closes(text[key])) {
    const keyEnd = isObject ? after(SCALAR, text, key) : key
    const value = after(BLANK, text, keyEnd)
    members.set(isObject ? JSON.parse(text.slice(key, keyEnd)) : String(members.size), { key, value })
    key = after(BLANK, text, ends.get(value) ?? endOfValue(text, value, ends))
  }
  return members
}

/** Notes in `ends` where the long containers on the way end, so that no text is scanned once for each level. */
function endOfValue(text: string, start: number, ends: Map<number, number>): number {
  if (!opens(text[start])) return after(SCALAR, text, start)
  let offset = start + 1
  const open = [start]
  while (open.length > 0 && offset < text.length) {
    offset = after(NEXT_BRACKET, text, offset)
    const last = text[offset - 1]
    if (opens(last)) open.push(offset - 1)
    const begin = closes(last) ? open.pop() : undefined
    if (begin !== undefined && offset - begin > LONG_CONTAINER) ends.set(begin, offset)
  }
  return offset
}
