import type { WriteLimits } from '@x-cli/ir'
import type { Emitter } from './emitter.js'
import type { OperationRules } from './rule-options.js'

export type { OperationRules }

export type Format = 'markdown' | 'anthropic' | 'openai' | 'mcp'

/** A path, a glob, or a list of them. */
export type Paths = string | string[]

/** An author's say on what is offered after one tool. Tools are named by id, tool name or operationId. */
export interface RelatesEntry {
  /** The tool to offer. */
  id: string
  /** Offer it only while this holds, as in `$response.body#/status == 'pending'`. */
  when?: string
  /** Its arguments: literals, or expressions such as `$response.body#/id`. */
  args?: Record<string, unknown>
  /** Replaces the tool's summary. */
  desc?: string
  /** Never offer it. */
  hide?: boolean
}

/** A program that speaks MCP over stdio, or an address. `args`, `env`, `url` and `headers` may read `$secret.NAME`. */
export type McpOptions = {
  /** How long a call may take, in seconds. Default: the runtime's `--timeout`. */
  timeout?: number
} & (
  | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
  | { url: string; headers?: Record<string, string> }
)

/** The sources of an API that name files or URLs. */
export const DOCUMENT_SOURCES = ['openapi', 'graphql'] as const

/** The options that each describe a whole API. A skill, or an entry of its `apis`, has one of them. */
export const API_SOURCES = [...DOCUMENT_SOURCES, 'mcp'] as const

/** The value of whichever of them is set. */
export const findApiSource = (options: SkillOptions): SkillOptions[(typeof API_SOURCES)[number]] =>
  API_SOURCES.map((key) => options[key]).find(Boolean)

export interface ClientSettings {
  /** The folder for the typed client. */
  dir: string
  /** Adds `validators.ts`, with a Standard Schema for each type. Default: false. */
  validators?: boolean
  /** Adds TanStack Query options for each operation. Default: false. */
  query?: boolean
}

export const readClientSettings = ({ client }: Pick<SkillOptions, 'client'> = {}): Partial<ClientSettings> =>
  typeof client === 'string' ? { dir: client } : { ...client }

/** One of a skill's several APIs. */
export interface ApiOptions
  extends Pick<SkillOptions, 'overlays' | 'baseUrl' | 'include' | 'exclude' | 'operations' | 'trustDocument'>,
    Pick<SkillOptions, 'allowRemoteRefs' | 'allowBrokenRefs' | 'redocly' | (typeof API_SOURCES)[number]> {
  /** A folder for this API's typed client. The skill's own `client` folder has one for each API. */
  client?: string | ClientSettings
}

/** What makes one skill. Relative paths start at the project's root. */
export interface SkillOptions {
  /**
   * The API's description: a JSON or YAML file, a URL, or a TypeScript or JavaScript module whose default export is
   * the document or a function that returns it. Optional when `cliTools` is given.
   */
  openapi?: string
  /** A GraphQL API: SDL files, an introspection result or the endpoint's URL, and any files of named operations. */
  graphql?: Paths
  /** An MCP server, whose tools the build records. */
  mcp?: McpOptions
  /** Several APIs in place of `openapi`, by the name that their tools begin with, as in `billing.createAccount`. */
  apis?: Record<string, ApiOptions>
  /**
   * What agents may see and do. A key is an operationId, `METHOD /path`, `*`, or a pattern of `include`. Every entry
   * that matches applies, in order: lists and `fixed` add up, and otherwise the later value wins.
   */
  operations?: Record<string, OperationRules>
  /** Let the document's `x-agent` read variables in `fixed`, and use `readOnly`, and believe an MCP server's annotations. Default: false. */
  trustDocument?: boolean
  /** Limits on writes. Default: none. */
  writes?: WriteLimits
  /** A Markdown file with the team's own guide, which agents read first. */
  instructions?: string
  /** An auth file for the skill to carry. Each secret in it must be a variable, written as `${NAME}`. */
  login?: string
  /** Workflow files and Arazzo documents. */
  workflows?: Paths
  /** CliSpec files. */
  cliTools?: Paths
  /** Files of everyday phrasings, by which a search finds each tool. */
  keywords?: Paths
  /** Job files, which `x test` runs. They are no part of the skill. */
  jobs?: Paths
  /** Overlay documents, applied in order. */
  overlays?: Paths
  /** The Redocly config whose `apis` and decorators apply, or `false` for none. Default: the project's `redocly.yaml`. */
  redocly?: string | false
  /** Also report what `x lint` finds. Default: false. */
  lint?: boolean
  /** More files whose change starts a rebuild, such as the source from which `openapi` is generated. */
  watch?: Paths
  /** The skill's name and folder. Default: made from `info.title`. */
  name?: string
  /** What the API covers and when to use it, for the skill's frontmatter. Default: made from the document. */
  description?: string
  /** Replaces every server in the document. */
  baseUrl?: string
  /** Keep only the operations that match: `tag:pets`, `path:/pets/**`, `method:GET`, `id:pet__*` or `GET /pets/*`. */
  include?: string | string[]
  /** Drop the operations that match, in the patterns of `include`. */
  exclude?: string | string[]
  /** Follow `$ref`s to http and https addresses. Default: false. */
  allowRemoteRefs?: boolean
  /** Take a schema `$ref` that leads nowhere as any value, with a warning. Default: false. */
  allowBrokenRefs?: boolean
  /** The language of generated wording. Default: `en`. */
  lang?: 'en' | 'zh'
  /** Whether MCP lists every tool, or four that search and call. Default: `auto`, which lists up to 40. */
  tools?: 'auto' | 'all' | 'search'
  /** Whether MCP and the AI SDK answer in the short form that is meant for models alone. Default: false. */
  lean?: boolean
  /** How tools are named. */
  toolNames?: {
    /** Default: `id`. */
    from?: 'id' | 'operationId'
    /** From 16 to 64, the default. Lower it for hosts that add a prefix. */
    maxLength?: number
  }
  /** What to offer after each tool, ahead of what is inferred and in this order; `false` offers nothing at all. */
  relates?: false | Record<string, (string | RelatesEntry)[]>
  /** Turn warnings into errors. Default: false. */
  strict?: boolean
  /** Default: all four. `md` means `markdown`. */
  formats?: (Format | 'md' | 'all')[]
  /** More formats, of your own making. */
  emitters?: Emitter[]
  /** The OpenAI format's settings. */
  openai?: {
    /** Default: `chat`, for Chat Completions. */
    shape?: 'chat' | 'responses'
    /** Strict mode, for each tool whose schema allows it. Default: false. */
    strict?: boolean
  }
  /** The folder for the typed client, or that with what else to put in it. Default: no client. */
  client?: string | ClientSettings
}
