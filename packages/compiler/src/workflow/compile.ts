import type { Ir, Workflow } from '@x-cli/ir'
import { dependencyOrder } from '@x-cli/ir'
import { openSources } from '../authored/node.js'
import { isModuleFile } from '../load/file-kinds.js'
import { proposeShortNames } from '../names/short-names.js'
import type { Reporter, SourceFile } from '../problems/problem.js'
import { readArazzo } from './arazzo/read.js'
import { Checker } from './check/checker.js'
import type { Draft } from './draft.js'
import { describeCycle, linkSteps } from './link.js'
import { readWorkflow } from './read.js'
import { linkScripts } from './script/link.js'
import { Targets } from './targets.js'

const MAX_NESTING = 16

/** `sources` holds each workflow's file text, by id. */
export async function compileWorkflows(
  sources: SourceFile[],
  ir: Ir,
  reporter: Reporter,
): Promise<{ workflows: Workflow[]; sources: Record<string, string> }> {
  if (sources.length === 0) return { workflows: [], sources: {} }
  const targets = new Targets(ir)
  const read: Draft[][] = []
  for (const file of await openSources(sources, reporter)) {
    if (isModuleFile(file.source.file)) {
      const { readScript } = await import('./script/read.js')
      read.push(await readScript(file.source, Object.keys(ir.apis ?? {}), reporter))
      continue
    }
    read.push(file.get('arazzo').value === undefined ? readWorkflow(file) : await readArazzo(file, targets))
  }
  const drafts = withFreeNames(read.flat(), ir)
  const workflows = drafts.map(({ workflow }) => workflow)
  targets.add(workflows)
  const tools = [...targets.endpoints, ...ir.cli_tools, ...workflows]
  const shortNames = await proposeShortNames(tools)
  targets.addShortNames(shortNames)
  if (drafts.some(({ script }) => script)) linkScripts(drafts, tools, shortNames)
  for (const { step, targetNode } of drafts.flatMap(({ steps }) => steps)) {
    if (step.target) step.target = targets.find(step.kind, step.target, targetNode)?.id ?? ''
  }
  const checker = new Checker(targets, ir.schemas)
  for (const draft of calleesFirst(drafts)) {
    linkSteps(draft, targets)
    checker.check(draft)
  }
  return {
    workflows,
    sources: Object.fromEntries(drafts.map(({ workflow, nameNode }) => [workflow.id, nameNode.source.text])),
  }
}

/** Requests name a tool by its id or its tool name, whatever its kind, so no two tools may share either. */
function withFreeNames(drafts: Draft[], ir: Ir): Draft[] {
  const taken = new Map<string, string>()
  for (const { kind, id, tool_name } of [...Object.values(ir.endpoints), ...ir.cli_tools]) {
    for (const name of [id, tool_name]) taken.set(name, kind === 'cli' ? 'a CLI tool' : 'an endpoint')
  }
  return drafts.filter(({ workflow, nameNode }) => {
    const names = [workflow.id, workflow.tool_name].filter(Boolean)
    const clash = names.find((name) => taken.has(name))
    if (clash) return nameNode.error('duplicate-name', `There is already ${taken.get(clash)} named "${clash}".`)
    for (const name of names) taken.set(name, 'a workflow')
    return true
  })
}

function calleesFirst(drafts: Draft[]): Draft[] {
  const byId = new Map(drafts.map((draft) => [draft.workflow.id, draft]))
  const calleesOf = ({ steps, workflow }: Draft): Draft[] => [
    ...steps.flatMap(({ step }) => (step.kind === 'workflow' && step.target && byId.get(step.target)) || []),
    ...(workflow.script?.calls.flatMap((id) => byId.get(id) ?? []) ?? []),
  ]
  const { order, cycles } = dependencyOrder(drafts, calleesOf)
  for (const cycle of cycles) {
    const ids = cycle.map(({ workflow }) => workflow.id)
    const call = cycle[0]?.steps.find(({ step }) => step.kind === 'workflow' && step.target === (ids[1] ?? ids[0]))
    const node = call?.targetNode ?? cycle[0]?.nameNode
    node?.error('cycle', `These workflows call one another: ${describeCycle(ids)}.`)
  }
  const depths = new Map<Draft, number>()
  for (const draft of order) {
    const depth = 1 + calleesOf(draft).reduce((deepest, callee) => Math.max(deepest, depths.get(callee) ?? 0), 0)
    depths.set(draft, depth)
    if (depth === MAX_NESTING + 1)
      draft.nameNode.error('too-deep', `Workflows may nest at most ${MAX_NESTING} levels deep.`)
  }
  return order
}
