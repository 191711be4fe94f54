// Where a tool lies in the map of its API.
import { findRole, type Ir, kindTraits, type RecordAction, shortNameOf, type Tool } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

export interface Operation {
  tool: Tool
  /** What it does to its resource, or else its own name. */
  action: string
}

const MAX_STEP_LENGTH = 40
const NO_NAME = /^(api|rest|v?\d[\w.-]*|)$/i

export const ACTION_WORDS: Record<Exclude<RecordAction, 'run'>, string> = {
  list: 'list',
  read: 'read',
  create: 'create',
  replace: 'update',
  change: 'update',
  delete: 'delete',
}

/** OData writes a function as `microsoft.graph.delta()`, and Google a method as `:cancel`. */
const cleanStep = (step: string): string =>
  (step.replace(/^(\w+\.){2,}|\(.*|.*[=']$/g, '').match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*/gu) ?? [])
    .join('-')
    .slice(0, MAX_STEP_LENGTH)

/** With several APIs, a tool's names and its domain begin with its API's name, which is a step of its own here. */
export const withoutApi = ({ api }: Tool, name: string): string =>
  api && name.startsWith(`${api}.`) ? name.slice(api.length + 1) : name

/** A tool without a path lies under its source's name. */
function locate(ir: Ir, tool: Tool): Operation & { steps: string[] } {
  const role = findRole(ir, tool)
  const path = role?.resource.path.split('/') ?? [tool.domain ?? (kindTraits(tool).calls ? 'workflows' : 'commands')]
  const steps = path.map((step) => cleanStep(withoutApi(tool, step))).filter((step) => !NO_NAME.test(step))
  const isAlone = role?.resource.operations.length === 1
  const name = isAlone && steps.length > 0 ? 'run' : withoutApi(tool, shortNameOf(ir, tool))
  const action = !role || role.action === 'run' || steps.length === 0 ? name : ACTION_WORDS[role.action]
  return { tool, action, steps: tool.api && tool.api !== steps[0] ? [tool.api, ...steps] : steps }
}

export const locateIn = memoize((ir: Ir) => memoize((tool: Tool) => locate(ir, tool)))

/** The name that opens a tool's neighbours. An operation that is alone at its path counts as its parent's. */
export function nameResource(ir: Ir, tool: Tool): string {
  const { steps } = locate(ir, tool)
  const isAlone = findRole(ir, tool)?.resource.operations.length === 1
  return (isAlone && steps.length > 1 ? steps.slice(0, -1) : steps).slice(-2).join('/')
}
