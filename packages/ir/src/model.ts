import type { ApiInfo } from './apis.js'
import type { CliTool } from './cli-tool.js'
import type { GraphqlOperation } from './graphql/model.js'
import type { BodyAlternative, HttpBody, HttpOperation, HttpParam } from './http.js'
import type { UpstreamTool } from './mcp-tool.js'
import type { PagingRule } from './paging.js'
import type { Relation } from './relation.js'
import type { Resource, ResourceOperation } from './resources/model.js'
import type { Rules } from './rules.js'
import type { ObjectSchema, Schema, Schemas } from './schema.js'
import type { IR_VERSION } from './version.js'
import type { Workflow } from './workflow.js'

/** Where the IR lies in a skill folder. */
export const IR_PATH = '.x-cli/ir.json'

/** Where a skill folder has its login recipe. */
export const LOGIN_PATH = 'login.yaml'
/** Where it has the helper scripts of its CLI tools. */
export const HELPERS_FOLDER = 'helpers'

export type Lang = 'en' | 'zh'
export type ToolMode = 'all' | 'search'

/** A compiled skill. Its keys come from users' documents, so look them up with `own`. */
export interface Ir {
  ir_version: typeof IR_VERSION
  /** The skill's name and folder, valid under the Agent Skills rules. */
  name: string
  title: string
  version: string
  description: string | null
  /** The document's first server, which may be relative, or the `baseUrl` option. */
  base_url: string | null
  lang: Lang
  tool_mode: ToolMode
  /** The mode of a lean server that offers scripts, where that differs. */
  lean_tool_mode?: ToolMode
  /** MCP and the AI SDK answer in the form that is meant for models alone. */
  lean?: true
  /** Its OpenAI tools may be strict, so that a model must name every field, and says "not given" by null. */
  strict_functions?: true
  domains: Domain[]
  endpoints: Record<string, Endpoint>
  /** The endpoints that only steps and saved scripts may call. They lie apart, so that nothing lists them. */
  workflow_only?: Record<string, Endpoint>
  /** The tools of APIs that are no endpoints, of any kind. Each has a `domain`, which groups them. */
  api_tools?: Tool[]
  cli_tools: CliTool[]
  workflows: Workflow[]
  /** The named schemas that tools reach, each stored once. */
  schemas: Schemas
  security_schemes: Record<string, SecurityScheme>
  /** Older skills lack it, so read it with `findRole`. */
  resources?: Resource[]
  /** What may follow each tool, by id, best first. */
  relates: Record<string, Relation[]>
  /** In a skill with several APIs. `base_url` and `security_schemes` are then empty: see `apisOf`. */
  apis?: Record<string, ApiInfo>
  /** The team's own guide for agents, in Markdown. */
  instructions?: string
  writes?: WriteLimits
  /** An auth file that holds no secret, only the names of variables. */
  login?: string
  /** The text of each helper script, by its path in the skill's folder for them. */
  helper_files?: Record<string, string>
}

export interface WriteLimits {
  /** A script or workflow with more writes than this needs consent. */
  confirmAfter?: number
  /** The most writes of one script or workflow. */
  maxPerRun?: number
  /** The most writes of one caller in an hour, single calls included. */
  maxPerHour?: number
}

export interface Domain {
  name: string
  description: string | null
  endpoint_ids: string[]
}

/** What a skill holds. */
export type Tool = Endpoint | UpstreamTool | CliTool | Workflow
/** What a call may run. */
export type Callable = Tool | Script

export type Effect = 'read' | 'write' | 'delete'

export interface ToolEffect {
  effect: Effect
  /** Only its names say that it reads, as for `POST /flows/filter`. No permission rests on that: see `isReadOnly`. */
  presumed?: true
}

/** What every tool has, whatever its kind. Validation, rules, search and the views read no more than this. */
export interface ToolBase extends ToolEffect, ShortNames {
  id: string
  /** The name that models see, the same in every format. */
  tool_name: string
  description: string | null
  /** Its flat arguments, without the reserved ones such as `_select`. References point into the IR's schemas. */
  input: ObjectSchema
  /** What a successful call gives, where that is described. */
  output: Schema | null
  /** Its reply has exactly the fields that were asked for, by the caller's `_select` or by the tool's author. */
  selected_by?: 'caller' | 'author'
  rules?: Rules
  /** The rest is for a tool that comes from an API's description. */
  operation_id?: string | null
  summary?: string | null
  domain?: string
  tags?: string[]
  deprecated?: boolean
  /** Alternatives, each of scheme names with their scopes; the document's own unless the operation overrides it. */
  security?: Record<string, string[]>[]
  /** Its key in `apis`. */
  api?: string
}

/** Runs the code that a caller sends. The runtime has one that may write and one that may not; no skill stores them. */
export interface Script extends ToolBase {
  kind: 'script'
}

/** What scripts, the shell and lean answers call a tool. Older IRs lack these, so read them with `shortNameOf`. */
export interface ShortNames {
  short_name?: string
  /** The shorter names that it shares with another tool, and that therefore name neither. */
  ambiguous_names?: string[]
  /** A readable name for each argument whose own is not written in Latin letters, by its alias. */
  short_args?: Record<string, string>
}

export interface Endpoint extends ToolBase, HttpOperation {
  kind: 'endpoint'
  domain: string
  operation_id: string | null
  summary: string | null
  tags: string[]
  deprecated: boolean
  params: Param[]
  request_body: RequestBody | null
  responses: Response[]
  protocol?: Protocol
  /** What it does to the records of one type, where its source says so and no path does. */
  role?: Omit<ResourceOperation, 'tool' | 'paging'> & { record?: string }
  /** How it is paged, where its source says so. */
  paging?: PagingRule
  /** The keys that lead through the reply's list to each record, such as `edges.node`. */
  nodes?: string[]
  /** Each field that its author selected, so that a mask finds one behind an alias. */
  selected?: SelectedField[]
}

/** What an endpoint may speak on top of HTTP. Only that protocol's own modules read more than `kind`, `type` and `document`. */
export type Protocol = GraphqlOperation

export interface SelectedField {
  /** Its path in the reply. */
  keys: string[]
  /** The same by the schema's names. */
  names: string[]
  /** For each of those, the types that may hold it. */
  holders: string[][]
}

export interface Param extends HttpParam {
  description: string | null
  schema: Schema
  deprecated?: true
  example?: unknown
}

export interface RequestBody extends HttpBody {
  description: string | null
  schema: Schema
  example?: unknown
  /** One with no `schema` has the body's own. */
  alternatives?: (BodyAlternative & { schema?: Schema })[]
}

export interface Response {
  /** 0 for `default`; with `range`, the first status of its hundred (200 for `2XX`). */
  status: number
  range?: true
  description: string | null
  content_type: string | null
  /** For a stream of items (`itemSchema`), an array of them. */
  schema: Schema | null
  /** The names of the declared headers, in lower case. */
  headers?: string[]
  /** For the mock. They may break the schema, and a large API's skill has none. */
  examples?: { name?: string; value: unknown }[]
}

/** How a person logs in, by the authorization code flow or the device flow. */
export interface UserFlow {
  authorization_url?: string
  device_url?: string
  token_url?: string
  refresh_url?: string
  scopes: string[]
}

export type SecurityScheme = { description: string | null } & (
  | { type: 'http' /** Lower case: `bearer`, `basic`. */; scheme: string }
  | { type: 'apiKey'; name: string; location: 'header' | 'query' | 'cookie' }
  | {
      type: 'oauth2'
      flows: string[]
      token_url: string | null
      refresh_url: string | null
      scopes: string[]
      user_flow?: UserFlow
    }
  | { type: 'openIdConnect'; discovery_url?: string }
  | { type: 'mutualTLS' }
)
