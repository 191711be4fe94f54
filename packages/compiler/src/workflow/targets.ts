import type { Endpoint, ShortNames, Step, Tool } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { SourceNode } from '../authored/node.js'

const KIND_NAMES = { endpoint: 'endpoint', tool: 'MCP tool', cli: 'CLI tool', workflow: 'workflow' }
/** Suggestions compare with every name, so a file with thousands of faults gets them for the first alone. */
const MAX_SUGGESTIONS = 100

type Target<Kind> = Kind extends Tool['kind'] ? Extract<Tool, { kind: Kind }> : Tool

const chooseStepKind = ({ kind }: Tool): Step['kind'] =>
  kind === 'endpoint' || kind === 'cli' || kind === 'workflow' ? kind : 'tool'

/** The tools that steps can name. */
export class Targets {
  readonly #byKind = {
    endpoint: new Map<string, Tool[]>(),
    tool: new Map<string, Tool[]>(),
    cli: new Map<string, Tool[]>(),
    workflow: new Map<string, Tool[]>(),
  }
  readonly endpoints: Endpoint[]
  readonly apis: string[]
  readonly #title: string
  #suggestions = 0

  constructor(tools: readonly Tool[], apis: string[], title: string) {
    this.#title = title
    this.apis = apis
    this.endpoints = tools.filter((tool) => tool.kind === 'endpoint')
    const byName = this.#byKind.endpoint
    for (const endpoint of this.endpoints) {
      const { operation_id, api } = endpoint
      const names = operation_id ? [operation_id, ...(api ? [`${api}.${operation_id}`] : [])] : []
      for (const name of names) byName.set(name, [...(byName.get(name) ?? []), endpoint])
    }
    this.add(tools)
  }

  /** An id wins over a tool name, and that over an operationId. */
  add(tools: readonly Tool[]): void {
    for (const key of ['tool_name', 'id'] as const) {
      for (const tool of tools) if (tool[key]) this.#byKind[chooseStepKind(tool)].set(tool[key], [tool])
    }
  }

  /** Every other name wins over a short one. */
  addShortNames(names: Map<Tool, ShortNames>): void {
    for (const [tool, { short_name }] of names) {
      if (short_name && !this.#get(chooseStepKind(tool), short_name))
        this.#byKind[chooseStepKind(tool)].set(short_name, [tool])
    }
  }

  /** The tool that a step runs, once its target is resolved. */
  targetOf({ kind, target }: Step): Tool | undefined {
    return this.#get(kind, target)
  }

  /** The id of the tool that a step names, or nothing if that is reported. */
  resolve({ kind, target }: Step, node: SourceNode): string {
    return (target && this.find(kind, target, node)?.id) || ''
  }

  #get(kind: Step['kind'], name: string): Tool | undefined {
    return this.#byKind[kind].get(name)?.[0]
  }

  /** Reports a name that fits no tool, or several. */
  find<Kind extends Step['kind']>(kind: Kind, name: string, node: SourceNode): Target<Kind> | undefined {
    const found = this.#byKind[kind].get(name) ?? []
    if (found.length === 1) return found[0] as Target<Kind>
    if (found.length > 1) {
      const ids = found.map(({ id }) => id).join(', ')
      return node.error('ambiguous-endpoint', `Several operations have the operationId "${name}". Use an id: ${ids}.`)
    }
    const code = kind === 'cli' ? 'unknown-cli-tool' : `unknown-${kind}`
    return node.error(code, `There is no ${KIND_NAMES[kind]} "${name}".${this.#advice(kind, name)}`)
  }

  suggest(name: string, candidates: Iterable<string>): string {
    return this.#suggestions++ < MAX_SUGGESTIONS ? didYouMean(name, candidates) : ''
  }

  #advice(kind: Step['kind'], name: string): string {
    const other = (['endpoint', 'tool', 'cli', 'workflow'] as const).find((candidate) => this.#get(candidate, name))
    if (other) return ` Did you mean "${other}: ${name}"?`
    if (this.#byKind[kind].size === 0) return ` This skill has no ${KIND_NAMES[kind]}s.`
    const route = this.endpoints.find(({ method, path }) => `${method} ${path}`.toLowerCase() === name.toLowerCase())
    if (route) return ` Did you mean "${route.id}"?`
    const scope =
      kind === 'endpoint'
        ? ` Steps reach only the operations of ${JSON.stringify(this.#title)} that the skill includes.`
        : ''
    return this.suggest(name, this.#byKind[kind].keys()) || scope
  }
}
