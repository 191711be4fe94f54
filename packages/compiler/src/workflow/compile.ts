import { dependencyOrder, type Workflow } from '@x-cli/ir'
import { openSources, type SourceNode } from '../authored/node.js'
import { isModuleFile } from '../load/file-kinds.js'
import { type Project, readWorkflowSources } from '../load/inputs.js'
import { proposeShortNames } from '../names/short-names.js'
import type { SkillOptions } from '../options.js'
import type { Reporter, SourceFile } from '../problems/problem.js'
import { chooseTitle, type Outline, type Toolset } from '../toolset.js'
import { readArazzo } from './arazzo/read.js'
import { checkWorkflow } from './check/checker.js'
import type { Draft } from './draft.js'
import { describeCycle, linkSteps } from './link.js'
import { readWorkflow } from './read.js'
import { linkScripts } from './script/link.js'
import { Targets } from './targets.js'

const MAX_NESTING = 16

/** Workflow files, Arazzo documents and saved scripts may all call one another, so they are linked together. */
export async function outlineWorkflows(
  options: SkillOptions,
  project: Project,
  earlier: Toolset,
): Promise<Outline<Workflow> | undefined> {
  const files = await readWorkflowSources(options.workflows, project)
  // Without the document, every step would be reported as unknown.
  return earlier.isIncomplete
    ? undefined
    : outlineFiles(files, earlier, chooseTitle(earlier, options), project.reporter)
}

export async function outlineFiles(
  files: SourceFile[],
  earlier: Pick<Toolset, 'tools' | 'apis' | 'schemas'>,
  title: string,
  reporter: Reporter,
): Promise<Outline<Workflow>> {
  const targets = new Targets(earlier.tools, Object.keys(earlier.apis ?? {}), title)
  const read: Draft[] = []
  for (const file of openSources(files, reporter)) read.push(...(await readFile(file, targets, reporter)))
  return {
    tools: read.map(({ workflow }) => workflow),
    refuseName: (tool, _key, message) =>
      read.find(({ workflow }) => workflow === tool)?.nameNode.error('duplicate-name', message),
    complete(named) {
      const drafts = read.flatMap((draft) => {
        const workflow = named.get(draft.workflow)
        // Linking fills in these copies.
        return workflow ? { ...draft, workflow: { ...workflow } } : []
      })
      return linkDrafts(drafts, targets, earlier)
    },
  }
}

async function readFile(file: SourceNode, targets: Targets, reporter: Reporter): Promise<Draft[]> {
  if (isModuleFile(file.source.file))
    return (await import('./script/read.js')).readScript(file.source, targets.apis, reporter)
  return file.get('arazzo').value === undefined ? readWorkflow(file) : readArazzo(file, targets)
}

async function linkDrafts(
  drafts: Draft[],
  targets: Targets,
  earlier: Pick<Toolset, 'tools' | 'schemas'>,
): Promise<Pick<Toolset, 'tools' | 'texts'>> {
  const workflows = drafts.map(({ workflow }) => workflow)
  targets.add(workflows)
  const tools = [...earlier.tools, ...workflows]
  const shortNames = await proposeShortNames(tools)
  targets.addShortNames(shortNames)
  linkScripts(drafts, tools, shortNames)
  for (const { step, targetNode } of drafts.flatMap(({ steps }) => steps))
    step.target = targets.resolve(step, targetNode)
  const linked = { targets, schemas: earlier.schemas, outputs: new Map() }
  for (const draft of calleesFirst(drafts)) {
    linkSteps(draft, targets)
    checkWorkflow(draft, linked)
  }
  const texts = Object.fromEntries(drafts.map(({ workflow, nameNode }) => [workflow.id, nameNode.source.text]))
  return { tools: workflows, texts }
}

function calleesFirst(drafts: Draft[]): Draft[] {
  const byId = new Map(drafts.map((draft) => [draft.workflow.id, draft]))
  const calleesOf = ({ steps, called = [] }: Draft): Draft[] =>
    [...steps.map(({ step }) => step.target), ...called.map((tool) => tool?.id)].flatMap(
      (id) => (id && byId.get(id)) || [],
    )
  const { order, cycles } = dependencyOrder(drafts, calleesOf)
  for (const cycle of cycles) {
    const ids = cycle.map(({ workflow }) => workflow.id)
    const call = cycle[0]?.steps.find(({ step }) => step.target === (ids[1] ?? ids[0]))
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
