// How a path fits a template such as `/files/{name}.{ext}`.
import type { Endpoint } from '@x-cli/ir'

/** One segment of a template: literal text at even places, placeholder names at odd ones. */
export type Pieces = string[]

export const piecesOf = (segment: string): Pieces => segment.split(/\{([^{}]+)\}/)

/** Without the query or fragment by which a document tells operations on one path apart. */
export const barePath = (template: string): string => template.replace(/[?#].*/, '')

/** The parameter whose value keeps its slashes, as in `/files/{path}`. */
export const spanningParam = ({ params }: Endpoint): Endpoint['params'][number] | undefined =>
  params.find(({ location, allow_reserved }) => location === 'path' && allow_reserved)

/** A path's segments, with the `extra` ones after `place` joined to the one there. */
export const joinedAt = (given: string[], place: number, extra: number): string[] =>
  given.toSpliced(place, extra + 1, given.slice(place, place + extra + 1).join('/'))

/** The placeholders' values, if each given segment fits the template's. */
export function matchSegments(segments: Pieces[], given: string[]): Record<string, string> | undefined {
  const values: [string, string][] = []
  const fits = segments.every((pieces, at) => matchSegment(pieces, given[at] ?? '', values))
  return fits ? Object.fromEntries(values) : undefined
}

/** Works from the right, so that `{name}.{ext}` splits at the last dot. It never backtracks. */
function matchSegment(pieces: Pieces, text: string, values: [string, string][]): boolean {
  const last = pieces.at(-1) ?? ''
  if (pieces.length === 1) return text === last
  if (!text.endsWith(last)) return false
  let end = text.length - last.length
  for (let at = pieces.length - 2; at > 0; at -= 2) {
    const before = pieces[at - 1] ?? ''
    const found = at === 1 ? (text.startsWith(before) ? 0 : -1) : text.lastIndexOf(before, end - before.length - 1)
    if (found < 0 || found + before.length >= end) return false
    values.push([pieces[at] ?? '', text.slice(found + before.length, end)])
    end = found
  }
  return true
}
