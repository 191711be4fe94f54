// What the steps of a build hand on to one another. No step changes what an earlier one made.

import type { Ir, Tool } from '@x-cli/ir'
import type { Project } from './load/inputs.js'
import type { SkillOptions } from './options.js'
import type { Where } from './problems/problem.js'

type ApiFields = 'version' | 'description' | 'base_url' | 'domains' | 'schemas' | 'security_schemes' | 'apis'

/** The tools of one API, or of a whole skill, before they are linked. */
export interface Toolset extends Readonly<Pick<Ir, ApiFields | 'helper_files'>> {
  readonly title: string | null
  /** Stands in for the title if the skill has no name either. */
  readonly defaultTitle: string
  readonly tools: readonly Readonly<Tool>[]
  /** The outlines of the tools that the options drop. A rule may still name them. */
  readonly excluded: readonly Readonly<Tool>[]
  /** By the tool's id, as are the next two. */
  readonly hints: ReadonlyMap<string, RelatesHint>
  readonly rules: ReadonlyMap<string, DocumentRules>
  /** The text of each workflow's file. */
  readonly texts: Readonly<Record<string, string>>
  /** A source could not be read, so a name that fits no tool need not be a mistake. */
  readonly isIncomplete?: true
}

/** What an operation's own text says about what follows it. */
export interface RelatesHint {
  where: Where
  /** The links of its successful responses. */
  links: Record<string, unknown>
  xRelates: unknown
}

/** An operation's `x-agent`, as written. */
export interface DocumentRules {
  value: unknown
  where: Where
}

/** One API of a skill, as it was written. */
export interface SourceApi {
  /** Its key in `apis`. A skill's only API has none. */
  name: string | undefined
  options: SkillOptions
  api: Toolset
}

/** Lists the tools of one source. If that cannot be read, it throws an InputError, or reports why and gives nothing. */
export type ReadSource = (options: SkillOptions, project: Project, earlier: Toolset) => Promise<Outline | undefined>

/** A source is read in two halves, because patterns and steps refer to tools by the names that they get in between. */
export interface Outline<Kind extends Tool = Tool> {
  /** Each has at least what names it. `tool_name` is empty unless an author chose it. */
  readonly tools: readonly Kind[]
  /** Reports at the place where a name was written. */
  refuseName?(tool: Kind, key: 'id' | 'tool_name', message: string): void
  /** `named` maps each of `tools` to its named copy, unless its name was refused. It may throw too. */
  complete(named: ReadonlyMap<Kind, Kind>): Promise<Partial<Toolset> & Pick<Toolset, 'tools'>>
}

export const NO_TOOLS: Toolset = {
  title: null,
  defaultTitle: 'CLI tools',
  version: '0.0.0',
  description: null,
  base_url: null,
  domains: [],
  schemas: {},
  security_schemes: {},
  tools: [],
  excluded: [],
  hints: new Map(),
  rules: new Map(),
  texts: {},
}

/** Only an API's tools have a domain. */
export const isOfApi = ({ domain }: Tool): boolean => domain !== undefined

export const chooseTitle = ({ title, defaultTitle }: Toolset, { name }: SkillOptions): string =>
  title ?? name ?? defaultTitle
