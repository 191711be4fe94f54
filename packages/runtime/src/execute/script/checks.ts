// Judges what the sandbox observed. A mistake ends the script from outside, so its own `catch` cannot hide one.

import { cached, findRole, type Ir, type Schema, SELECT_ARG, schemaAt, shortNameOf, type Tool } from '@x-cli/ir'
import { didYouMean, isRecord, nearest } from '@x-cli/util'
import type { Observation, PlaceTree, ScriptRequest } from '../../core/sandbox.js'
import { parseSelection, type Selection } from '../../reply/select.js'
import { listOf, quote } from '../../validate/messages.js'
import { Place, type PlaceSetting } from './places.js'

type DataRequest = Extract<ScriptRequest, { kind: 'call' | 'reply' | 'page' }>
type Verdict = { mistake: string } | { note: string } | undefined

/** The replies of one tool, asked for in one way. */
interface Source {
  name: string
  root: Place
  selection: Selection
  /** The walks that have more pages, whose rows may yet bring a field. */
  walks: Set<number>
}

const MAX_NOTES = 5
const MAX_NAMED_FIELDS = 40

export const atLine = (line: number | undefined): string => (line ? `Line ${line}: ` : '')

export class ScriptChecks {
  mistake: { message: string; line?: number } | undefined
  readonly notes = new Set<string>()
  readonly #ir: Ir
  readonly #setting: PlaceSetting
  readonly #sources = new Map<string, Source>()
  /** By the number of a place. */
  readonly #owners: Source[] = []
  readonly #hasRealReplies: boolean
  readonly #onMistake: () => void
  #waiting: Observation[] = []

  constructor(ir: Ir, code: string, hasRealReplies: boolean, onMistake: () => void) {
    this.#ir = ir
    this.#setting = { schemas: ir.schemas, places: [], isMentioned: cached((name: string) => code.includes(name)) }
    this.#hasRealReplies = hasRealReplies
    this.#onMistake = onMistake
  }

  /** Takes in a reply, and tells the sandbox which of its objects to mark. */
  learn(request: DataRequest, tool: Tool, value: unknown): PlaceTree | undefined {
    if (!this.#hasRealReplies) return undefined
    const select = isRecord(request.args) && !tool.input.properties[SELECT_ARG] ? request.args[SELECT_ARG] : undefined
    const key = JSON.stringify([tool.id, request.kind, select])
    const source = this.#sources.get(key) ?? {
      name: shortNameOf(this.#ir, tool),
      root: new Place(this.#setting, [findSchema(this.#ir, tool, request)]),
      selection: parseSelection(select),
      walks: new Set(),
    }
    this.#sources.set(key, source)
    if (request.kind === 'page') source.walks[value === null ? 'delete' : 'add'](request.walk)
    if (value !== null) source.root.learn(value)
    while (this.#owners.length < this.#setting.places.length) this.#owners.push(source)
    return source.root.toTree() ?? undefined
  }

  observe(observation: Observation): void {
    if (observation.kind === 'field' && this.#owners[observation.place]?.walks.size) this.#waiting.push(observation)
    else this.#judge(observation)
  }

  /** Judges what waited for more pages. A write must not rest on it, nor a result. */
  settle(): void {
    for (const observation of this.#waiting.splice(0)) this.#judge(observation)
  }

  #judge(observation: Observation): void {
    const verdict = this.#findVerdict(observation)
    if (!verdict || this.mistake) return
    if ('mistake' in verdict) {
      this.mistake = { message: verdict.mistake, line: observation.line }
      this.#onMistake()
    } else if (this.notes.size < MAX_NOTES) this.notes.add(atLine(observation.line) + verdict.note)
  }

  #findVerdict(observation: Observation): Verdict {
    const { places } = this.#setting
    if (observation.kind === 'mistake') return { mistake: observation.message }
    if (observation.kind === 'text') return judgeText(observation, places)
    const [place, source] = [places[observation.place], this.#owners[observation.place]]
    if (!place || !source) return undefined
    if (observation.kind === 'field') return judgeField(observation.name, place, source)
    if (place.mayBeScalar) return undefined
    const [subject, fields] = [namePlace(place, source), listFields(place.isList ? place.each : place)]
    const what = place.isList ? 'a list' : 'an object'
    if (observation.kind === 'printed') return { note: `${subject} became the text "[object Object]".${fields}` }
    if (observation.kind === 'sought')
      return {
        mistake: `${subject} holds objects, so no text or number is found in it. Use .some() on a field.${fields}`,
      }
    return { mistake: `${subject} is ${what}, and cannot be compared with a text or a number.${fields}` }
  }
}

function findSchema(ir: Ir, tool: Tool, { kind }: DataRequest): Schema {
  const output = tool.output ?? {}
  if (kind === 'page')
    return { type: 'array', anyOf: [schemaAt(output, findRole(ir, tool)?.wrapper ?? [], ir.schemas)] }
  const headers: Schema = { additionalProperties: { type: 'string' } }
  return kind === 'call' ? output : { properties: { data: output, status: {}, headers } }
}

const namePlace = ({ keys }: Place, { name }: Source): string =>
  keys.length > 0 ? `${quote(keys.join('.'))} in the reply of ${name}` : `The reply of ${name}`

function listFields(place: Place | undefined): string {
  const names = [...(place?.seen.size ? place.seen : (place?.declared ?? []))]
  const more = names.length > MAX_NAMED_FIELDS ? ', …' : '.'
  return names.length > 0 ? ` The fields are ${names.slice(0, MAX_NAMED_FIELDS).join(', ')}${more}` : ''
}

function judgeField(name: string, place: Place, source: Source): Verdict {
  const { seen, declared, isDescribed } = place
  const subject = namePlace(place, source)
  if (seen.has(name) || place.isMap) return undefined
  if (declared.has(name)) {
    const isLeftOut = !isSelected([...place.keys, name], source.selection)
    return isLeftOut ? { mistake: `${subject} lacks ${quote(name)}, since ${SELECT_ARG} leaves it out.` } : undefined
  }
  const known = [...seen, ...declared]
  const meant = nearest(name, known) ?? findRelated(name, known)
  const remedy = meant ? didYouMean(meant, [meant]) : listFields(place)
  const message = `${subject} ${place.isList ? 'is a list, and ' : ''}has no field ${quote(name)}.${remedy}`
  // A free-form field, such as `metadata`, is used like a map.
  if (!isDescribed && place.isOpen && place.keys.length > 0 && !meant) return undefined
  return isDescribed && (!place.isOpen || meant) ? { mistake: message } : { note: message }
}

/** `archived` for `isArchived`, and `created_at` for `created`. */
function findRelated(name: string, known: string[]): string | undefined {
  const split = (text: string): string[] =>
    text
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase()
      .split(/[_-]/)
  const holds = (outer: string, inner: string): boolean => split(inner).every((word) => split(outer).includes(word))
  const related = known.filter((other) => holds(name, other) || holds(other, name))
  return related.length === 1 ? related[0] : undefined
}

/** A path may begin at the reply or at an item, so it is enough that one names the field, or ends above it. */
const isSelected = (keys: string[], selection: Selection): boolean =>
  selection.length === 0 ||
  selection.some(({ segments }) => {
    const last = segments.at(-1) as string
    return segments.includes(keys.at(-1) as string) || last === '*' || keys.includes(last)
  })

function judgeText({ text, others, variant }: Extract<Observation, { kind: 'text' }>, places: Place[]): Verdict {
  if (places.length === 0) return undefined
  const enums = places.map((place) => ({ name: place.keys.at(-1) ?? 'The value', values: place.listEnum() }))
  const fitting = enums.filter(({ values }) => others.every((other) => values.includes(other)))
  if (fitting.some(({ values }) => values.includes(text))) return undefined
  const [field] = fitting
  if (field) return { note: `${quote(text)} matched nothing: ${field.name} is one of ${listOf(field.values)}.` }
  return variant ? { note: `${quote(text)} matched nothing, but ${quote(variant)} would.` } : undefined
}
