// Turns a stored IR of any released version into today's.

import { withJsonFallback } from './accept.js'
import { arrangeArgv } from './cli-positionals.js'
import { type CliTool, cliOutputSchema } from './cli-tool.js'
import { combineEffects, findCollections, inferEffect, inferWriteEffect, overruleEffect } from './effect/infer.js'
import { mapEndpoints } from './map-endpoints.js'
import { spreadMasks } from './mask/spread.js'
import { withPartialPatch } from './merge-patch.js'
import type { Endpoint, Ir, Tool, ToolEffect } from './model.js'
import { type NameGuard, parseArgumentName, type Rules } from './rules.js'
import type { ObjectSchema, Schemas } from './schema.js'
import { withLazySignature, withSignature } from './signature.js'
import { reachedTools } from './tools.js'
import { IR_VERSION } from './version.js'
import type { Workflow } from './workflow.js'

type Unsigned<Kind extends Tool> = Omit<Kind, 'input' | 'output' | keyof ToolEffect>
type LocalV2<Kind extends Tool> = Unsigned<Kind> & { input_schema: ObjectSchema; read_only: boolean }

type EndpointV2 = Unsigned<Endpoint> & { rules?: Rules & { read_only?: true } }
type CliToolV2 = Omit<LocalV2<CliTool>, 'format' | 'argv'> & {
  output: CliTool['format']
  positionals: string[]
  double_dash?: true
}
type WorkflowV2 = LocalV2<Workflow>

/** Version 1 is the same without rules, several APIs and saved scripts. Version 3 is either of them, packed. */
interface IrV2 extends Omit<Ir, 'ir_version' | 'endpoints' | 'workflow_only' | 'cli_tools' | 'workflows'> {
  ir_version: 1 | 2
  endpoints: Record<string, EndpointV2>
  workflow_only?: Record<string, EndpointV2>
  cli_tools: CliToolV2[]
  workflows: WorkflowV2[]
}

export function upgradeIr(stored: Ir | IrV2): Ir {
  if (stored.ir_version === IR_VERSION) return mapEndpoints(stored, withLazySignature)
  const collections = findCollections(Object.values(stored.endpoints).map(({ path }) => path))
  const ir = mapEndpoints(stored, (endpoint: EndpointV2) =>
    upgradeEndpoint(upgradeRequest(endpoint, stored.schemas), collections),
  )
  const draft: Ir = {
    ...mapEndpoints(ir, withGuards),
    ir_version: IR_VERSION,
    // Older builds did not record the option.
    strict_functions: true,
    cli_tools: stored.cli_tools.map(upgradeCliTool),
    workflows: stored.workflows.map(upgradeWorkflow),
  }
  // What was stored as a read may run a GET that is now known to write.
  const workflows = draft.workflows.map((each) => ({
    ...each,
    ...combineEffects([each, ...reachedTools(draft, each)]),
  }))
  return spreadMasks({ ...draft, workflows })
}

const upgradeRequest = (endpoint: EndpointV2, schemas: Schemas): EndpointV2 => ({
  ...endpoint,
  request_body: withPartialPatch(endpoint.request_body, schemas),
  ...(endpoint.accept && { accept: withJsonFallback(endpoint.accept) }),
})

function upgradeEndpoint(endpoint: EndpointV2, collections: ReadonlySet<string>): Endpoint {
  const inferred = inferEffect(
    endpoint,
    endpoint.responses.map(({ status }) => status),
    collections,
  )
  // Version 2 took `readOnly: false` and kept it only among the origins.
  const written = endpoint.rules?.origins.findLast(({ rule }) => rule === 'readOnly')?.value as boolean | undefined
  return withSignature({ ...endpoint, ...overruleEffect(inferred, { readOnly: endpoint.rules?.read_only ?? written }) })
}

/** Versions 2 and 3 guarded only what an operation declares, but kept the rules as written among the origins. */
function withGuards(endpoint: Endpoint): Endpoint {
  const { rules } = endpoint
  const guards = (rules?.origins ?? []).flatMap(({ rule, value }): NameGuard[] => {
    if (rule === 'hide') return (value as string[]).map(parseArgumentName)
    if (rule !== 'fixed') return []
    return Object.entries(value as object).map(([name, fixed]) => ({ ...parseArgumentName(name), value: fixed }))
  })
  return rules && guards.length > 0 ? { ...endpoint, rules: { ...rules, guards } } : endpoint
}

const upgradeCliTool = ({
  input_schema,
  read_only,
  output,
  positionals,
  double_dash,
  ...tool
}: CliToolV2): CliTool => ({
  ...tool,
  argv: arrangeArgv({ ...tool, input: input_schema }, positionals, double_dash),
  input: input_schema,
  output: cliOutputSchema(output),
  format: output,
  ...(read_only ? { effect: 'read' } : inferWriteEffect([tool.id, ...tool.subcommand], tool.description)),
})

const upgradeWorkflow = ({ input_schema, read_only, ...workflow }: WorkflowV2): Workflow => ({
  ...workflow,
  // These steps were written when a field that the schema does not list was sent, and no build has told their author.
  steps: workflow.steps.map((step) => (step.kind === 'endpoint' ? { ...step, checks: 'schema' } : step)),
  input: input_schema,
  output: null,
  effect: read_only ? 'read' : 'write',
})
