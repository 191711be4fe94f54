import { cached, ifPossible, isRecord, own } from '@x-cli/util'
import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE } from 'js-yaml'
import { type Node, parseTree } from 'jsonc-parser'
import { looksLikeJson } from '../load/file-kinds.js'
import { withYamlLeniency } from '../load/yaml.js'
import { type Lines, linesOf } from '../problems/lines.js'
import type { Position, Where } from '../problems/problem.js'

interface Located {
  /** Negative for an empty value, which has no place of its own. */
  offset: number
  members?: { get(key: string): Member | undefined }
}

type Member = Record<'key' | 'value', Located>

/** Parses a file again, this time for the places of its values. */
export function createFinder(file: string, written: string, writtenLines: Lines): (where: Where) => Position {
  const { root, lines } = looksLikeJson(file, written)
    ? { root: locateJson(written), lines: writtenLines }
    : withYamlLeniency(file, written, (text, options) => ({
        root: locateYaml(text, parseEvents(text, options)),
        lines: linesOf(text),
      }))
  return ({ pointer, atKey }) => {
    let [found, offset] = [root, Math.max(0, root.offset)]
    for (const [depth, step] of pointer.entries()) {
      const member = found.members?.get(String(step))
      if (!member) break
      found = member.value
      const candidates = atKey && depth === pointer.length - 1 ? [member.key] : [member.value, member.key]
      offset = candidates.find((candidate) => candidate.offset >= 0)?.offset ?? offset
    }
    const { line, column } = lines.positionAt(offset)
    // A line of YAML may have been indented so that it parses.
    return { line, column: column - (lines.line(line).length - writtenLines.line(line).length) }
  }
}

/** A key whose value is an object with members, up to the brace. */
const OBJECT_MEMBER = /(?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"\s*:\s*\{(?=\s*")/g

/**
 * jsonc-parser knows places, but takes ten times as long as JSON.parse, so it gets only the nearest object around a
 * problem. To find that one, each object is first given a member that holds its key's offset and its own.
 */
function locateJson(text: string): Located {
  const addOffsets = (start: string, at: number): string => `${start}"\\u0000":[${at},${at + start.length - 1}],`
  const marked = ifPossible(() => JSON.parse(text.replace(OBJECT_MEMBER, addOffsets)))
  // JSON that is too deep for the parser has its problem at the start.
  const parseAt = cached((offset: number) =>
    locateNode(
      ifPossible(() => parseTree(text.slice(offset))),
      offset,
    ),
  )
  const locateObject = (object: Record<string, unknown>, offset: number): Located => {
    const get = (step: string): Member | undefined => {
      const inner = own(object, step)
      if (!isRecord(inner) || !Array.isArray(inner['\0'])) return parseAt(offset).members?.get(step)
      const [keyOffset, innerOffset] = inner['\0']
      return { key: { offset: keyOffset }, value: locateObject(inner, innerOffset) }
    }
    return { offset, members: { get } }
  }
  return isRecord(marked) ? locateObject(marked, text.indexOf('{')) : parseAt(0)
}

/** `start` is where the parsed piece lies in its file. */
function locateNode(node: Node | undefined, start: number): Located {
  const { type, children = [] } = node ?? {}
  const get = (step: string): Member | undefined => {
    // Of two equal keys, JSON.parse keeps the last.
    const member =
      type === 'array' ? children[Number(step)] : children.findLast((one) => one.children?.[0]?.value === step)
    const [key, value] = type === 'array' ? [member, member] : (member?.children ?? [])
    return member && { key: locateNode(key, start), value: locateNode(value, start) }
  }
  return { offset: node ? start + node.offset : -1, members: { get } }
}

function locateYaml(text: string, events: Event[]): Located {
  let next = 1
  const read = (): Located => {
    const event = events[next++]
    if (event?.type === EVENT_ID.ALIAS) return { offset: event.anchorStart - 1 }
    if (event?.type === EVENT_ID.SCALAR) {
      const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED
      const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK
      return { offset: event.valueStart + (isBlock ? Math.max(0, event.indent) : 0) - Number(isQuoted) }
    }
    if (event?.type !== EVENT_ID.MAPPING && event?.type !== EVENT_ID.SEQUENCE) return { offset: -1 }
    const members = new Map<string, Member>()
    for (let first = events[next]; first && first.type !== EVENT_ID.POP; first = events[next]) {
      const key = read()
      if (event.type === EVENT_ID.SEQUENCE) members.set(String(members.size), { key, value: key })
      else members.set(first.type === EVENT_ID.SCALAR ? getScalarValue(text, first) : '', { key, value: read() })
    }
    next++
    return { offset: event.start, members }
  }
  return read()
}
