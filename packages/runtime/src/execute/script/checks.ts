// Follows one script's replies and mistakes. A mistake ends the script from outside, so its own `catch` cannot hide one.

import {
  CallError,
  findRole,
  type Ir,
  kindTraits,
  type Schema,
  SELECT_ARG,
  schemaAt,
  shapeOf,
  shortNameOf,
  type Tool,
} from '@x-cli/ir'
import { cached, isRecord } from '@x-cli/util'
import type { Observation, PlaceTree, ScriptRequest } from '../../core/sandbox.js'
import { parseSelection } from '../../reply/select.js'
import { judgeObservation } from './observations.js'
import { Place } from './places.js'

type DataRequest = Extract<ScriptRequest, { kind: 'call' | 'reply' | 'page' }>

const MAX_NOTES = 5

export const isForData = (request: ScriptRequest): request is DataRequest => /^(call|reply|page)$/.test(request.kind)

export const atLine = (line: number | undefined): string => (line ? `Line ${line}: ` : '')

export class ScriptChecks {
  mistake: { message: string; line?: number; json?: string } | undefined
  readonly notes = new Set<string>()
  readonly #ir: Ir
  readonly #places: Place[] = []
  readonly #isMentioned: (name: string) => boolean
  readonly #roots = new Map<string, Place>()
  readonly #hasRealReplies: boolean
  readonly #onMistake: () => void
  #waiting: Observation[] = []

  constructor(ir: Ir, code: string, hasRealReplies: boolean, onMistake: () => void) {
    this.#ir = ir
    this.#isMentioned = cached((name: string) => code.includes(name))
    this.#hasRealReplies = hasRealReplies
    this.#onMistake = onMistake
  }

  /** Takes in a reply, and tells the sandbox which of its objects to mark. */
  learn(request: DataRequest, tool: Tool, value: unknown): PlaceTree | undefined {
    if (!this.#hasRealReplies) return undefined
    const select = isRecord(request.args) && !tool.input.properties[SELECT_ARG] ? request.args[SELECT_ARG] : undefined
    const key = JSON.stringify([tool.id, request.kind, select])
    const root = this.#roots.get(key) ?? this.#createRoot(request, tool, select)
    this.#roots.set(key, root)
    if (request.kind === 'page') root.source.walks[value === null ? 'delete' : 'add'](request.walk)
    root.learn(value)
    return root.toTree() ?? undefined
  }

  /** The script may catch a backend's refusal, but a wrong name is its own mistake. */
  learnFailure({ line }: DataRequest, error: unknown): void {
    if (!(error instanceof CallError)) return
    const { code, message } = error
    if (code === 'TOOL_NOT_FOUND' || error.hasUnknownName) {
      this.mistake ??= { message, line, json: JSON.stringify({ code }) }
      this.#onMistake()
    } else if (code === 'INVALID_ARGUMENTS') this.#addNote(line, `The script went on after this: ${message}`)
  }

  observe(observation: Observation): void {
    if (observation.kind === 'field' && this.#places[observation.place]?.source.walks.size)
      this.#waiting.push(observation)
    else this.#judge(observation)
  }

  /** Judges what waited for more pages. A write must not rest on it, nor a result. */
  settle(): void {
    for (const observation of this.#waiting.splice(0)) this.#judge(observation)
  }

  #createRoot(request: DataRequest, tool: Tool, select: unknown): Place {
    const source = { name: shortNameOf(this.#ir, tool), selection: parseSelection(select), walks: new Set<number>() }
    const setting = { schemas: this.#ir.schemas, places: this.#places, isMentioned: this.#isMentioned }
    return new Place({ ...source, ...setting, isSelectedByCaller: tool.selected_by === 'caller' }, [
      findSchema(this.#ir, tool, request),
    ])
  }

  #judge(observation: Observation): void {
    const finding = judgeObservation(observation, this.#places)
    if (!finding || this.mistake) return
    if ('mistake' in finding) {
      const code = observation.kind === 'mistake' ? observation.code : undefined
      this.mistake = { message: finding.mistake, line: observation.line, json: code && JSON.stringify({ code }) }
      this.#onMistake()
    } else this.#addNote(observation.line, finding.note)
  }

  #addNote(line: number | undefined, note: string): void {
    if (this.notes.size < MAX_NOTES) this.notes.add(atLine(line) + note)
  }
}

function findSchema(ir: Ir, tool: Tool, { kind }: DataRequest): Schema {
  const output = tool.output ?? {}
  const nodes = kind === 'page' && kindTraits(tool).request?.nodes
  if (nodes) {
    const enter = (outer: Schema, key: string): Schema => {
      const field = schemaAt(outer, [key], ir.schemas)
      return shapeOf(field, ir.schemas).items ?? field
    }
    return { type: 'array', items: nodes.reduce(enter, output) }
  }
  if (kind === 'page')
    return { type: 'array', anyOf: [schemaAt(output, findRole(ir, tool)?.wrapper ?? [], ir.schemas)] }
  const headers: Schema = { additionalProperties: { type: 'string' } }
  return kind === 'call' ? output : { properties: { data: output, status: {}, headers } }
}
