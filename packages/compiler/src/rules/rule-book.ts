import path from 'node:path'
import {
  combineEffects,
  createSelector,
  everyTool,
  type Ir,
  kindTraits,
  reachedTools,
  type ShortNames,
  type Tool,
} from '@x-cli/ir'
import { cached, didYouMean, InputError } from '@x-cli/util'
import { isUrl } from '../load/file-kinds.js'
import type { Project } from '../load/inputs.js'
import { patternsFor } from '../names/select.js'
import { proposeShortNames } from '../names/short-names.js'
import type { SkillOptions } from '../options.js'
import type { Problem, Where } from '../problems/problem.js'
import { createLocator } from '../report/locate.js'
import { isOfApi, type SourceApi, type Toolset } from '../toolset.js'
import { bindAccess } from './access/bind.js'
import { checkNames, curate, type OriginFinder } from './apply.js'
import { checkFields } from './check.js'
import { checkInheritedEffect, setsEffect, withRuledEffect } from './effects.js'
import { createOptionFinder, type OptionFinder } from './find-option.js'
import { curateLocalTool } from './local-tools.js'
import { findNamed, isOperation, listKeys, matchKey } from './match.js'
import { readExtension, readOperations } from './read.js'
import { nameOf, type Statement } from './statement.js'

const NO_PROBLEM: Problem = { severity: 'warning', code: '', message: '' }

/** Applies a skill's rules to its tools, and in the end reports those that found nothing to apply to. */
export class RuleBook {
  readonly #project: Project
  readonly #find: OptionFinder
  /** The entries of the skill's own `operations`. */
  readonly #shared: Statement[]
  /** The API to which each of those is confined by its key's prefix, if any. */
  readonly #scopes: Map<Statement, string | undefined>
  readonly #all: Statement[]
  /** The statements whose key matches something, if only an operation that is excluded. */
  readonly #used = new Set<Statement>()
  /** The statements that match each tool, by its id in the skill. */
  readonly #statementsById = new Map<string, Statement[]>()
  readonly #keys: string[] = []
  readonly #locatorFor = cached((file: string) => createLocator(file))
  readonly #originsIn = cached((place: Statement['place']) => cached((rule: string) => this.#locate(place(rule))))
  readonly #originOf: OriginFinder = ({ place }, rule) => this.#originsIn(place)(rule)

  constructor(options: SkillOptions, project: Project, configFiles: string[]) {
    this.#project = project
    this.#find = createOptionFinder(configFiles, project)
    this.#shared = readOperations(options.operations, [], this.#find)
    const findScope = ({ key }: Statement): string | undefined =>
      Object.keys(options.apis ?? {}).find((name) => key.startsWith(`${name}.`))
    this.#scopes = new Map(this.#shared.map((statement) => [statement, findScope(statement)]))
    this.#all = [...this.#shared]
  }

  /** An API's tools as agents see them. The document speaks first, then the skill's rules, then the API's own. */
  curate({ name, options, api }: SourceApi): Tool[] {
    const { reporter } = this.#project
    const own = name === undefined ? [] : readOperations(options.operations, ['apis', name], this.#find)
    const written = new Map<string, Statement>()
    for (const [id, rules] of api.rules) {
      const statement = readExtension(rules, options.trustDocument ?? false, reporter)
      if (statement) written.set(id, statement)
    }
    const configured = [...this.#shared, ...own]
    this.#all.push(...written.values(), ...own)
    const collect = (among: Tool[], statements: Statement[]): Map<Tool, Statement[]> => {
      const found = new Map(among.map((each): [Tool, Statement[]] => [each, [written.get(each.id) ?? []].flat()]))
      for (const statement of [...found.values()].flat()) this.#used.add(statement)
      for (const statement of statements) {
        const match = this.#match(statement, among, name)
        for (const tool of match.tools) found.get(tool)?.push(match.statement)
      }
      return found
    }
    // Effects are settled first, since every other pattern may select by them.
    const inferred = collect([...api.tools, ...api.excluded], configured.filter(setsEffect))
    const operations = [...inferred].map(([endpoint, statements]) => withRuledEffect(endpoint, statements, reporter))
    const statementsOf = this.#keepSelected(collect(operations, configured), api, options)
    for (const [endpoint, statements] of statementsOf)
      if (isOperation(endpoint)) for (const { matched } of statements) matched.push({ endpoint, schemas: api.schemas })
    const patterns = patternsFor(operations)
    this.#keys.push(...patterns, ...(name === undefined ? [] : patterns.map((pattern) => `${name}.${pattern}`)))
    checkNames(statementsOf, options.toolNames?.maxLength, reporter)
    const context = { schemas: api.schemas, reporter, originOf: this.#originOf }
    return [...statementsOf].map(([tool, statements]) => {
      if (statements.length === 0) return tool
      this.#statementsById.set(name === undefined ? tool.id : `${name}.${tool.id}`, statements)
      return isOperation(tool) ? curate(tool, statements, context) : curateLocalTool(tool, statements, context)
    })
  }

  /** `include` and `exclude` were applied to the inferred effects, and must hold for the owner's too. */
  #keepSelected(all: Map<Tool, Statement[]>, { excluded }: Toolset, options: SkillOptions): Map<Tool, Statement[]> {
    const [isSelected, unread] = [createSelector(options), new Set(excluded.map(({ id }) => id))]
    const selected = [...all].filter(([endpoint]) => isSelected(endpoint))
    for (const [endpoint, statements] of selected.filter(([{ id }]) => unread.has(id))) {
      const message = `"include" or "exclude" drops ${nameOf(endpoint)} by its inferred effect, before this rule is read. Select it by name, or by method.`
      this.#project.reporter.error('invalid-rule', message, statements.findLast(setsEffect)?.place())
    }
    return new Map(selected.filter(([{ id }]) => !unread.has(id)))
  }

  /** CLI tools come before the workflows, whose steps are checked against what is left of their arguments. */
  async curateCommands(toolset: Toolset): Promise<Toolset> {
    const names = toolset.tools.some(isCommand) ? await proposeShortNames(toolset.tools) : undefined
    const tools = toolset.tools.map((tool) => (isCommand(tool) ? this.#curateLocal(tool, names?.get(tool)) : tool))
    return { ...toolset, tools }
  }

  /** Applies the rules of workflows, and reports what found nothing to apply to. */
  finish(draft: Ir): Tool[] {
    const { reporter } = this.#project
    const tools = everyTool(draft)
    const finished = tools.map((tool) =>
      kindTraits(tool).calls ? this.#curateLocal(tool, undefined, reachedTools(draft, tool)) : tool,
    )
    for (const statement of this.#all) {
      if (this.#used.has(statement)) checkFields(statement, reporter)
      else if (!statement.impliedBy) {
        const advice = didYouMean(statement.key, new Set([...this.#keys, ...tools.map(({ id }) => id)]))
        reporter.error('unmatched-rule', `No operation matches "${statement.key}".${advice}`, statement.place())
      }
    }
    return finished.map((tool) => this.#resolveUndo(tool, finished))
  }

  /** Needs the finished tools, since a record's reader is found among all of them. */
  bindAccess(draft: Ir): Tool[] {
    return bindAccess(draft, this.#statementsById, this.#project.reporter)
  }

  /** The rule may give any name of the inverse, and the IR holds its id. */
  #resolveUndo(tool: Tool, tools: Tool[]): Tool {
    const { rules } = tool
    const name = rules?.undo
    if (name === undefined) return tool
    const named = findNamed(tools, name)
    const inverse = named.find(({ api }) => api === tool.api) ?? named[0]
    if (rules && inverse && inverse.effect !== 'read') return { ...tool, rules: { ...rules, undo: inverse.id } }
    const cause = inverse
      ? 'that only reads.'
      : `the skill has no such tool.${didYouMean(name, tools.flatMap(listKeys))}`
    const place = this.#all.findLast((statement) => statement.rules.undo === name)?.place('undo')
    this.#project.reporter.error(
      'invalid-rule',
      `"${name}" cannot undo "${tool.short_name ?? tool.id}": ${cause}`,
      place,
    )
    return tool
  }

  /** A pattern may select a workflow by its effect, which follows from the tools that it `reached`. */
  #curateLocal(given: Tool, names: ShortNames | undefined, reached: Tool[] = []): Tool {
    const { reporter } = this.#project
    const select = (statements: Statement[], tool: Tool): Statement[] => {
      const seen = [{ ...tool, ...names, ...combineEffects([tool, ...reached]) } as Tool]
      const matches = statements.map((statement) => this.#match(statement, seen, undefined))
      return matches.flatMap(({ tools, statement }) => (tools.length > 0 ? statement : []))
    }
    const ofEffect = select(this.#shared.filter(setsEffect), given)
    const tool = withRuledEffect(given, ofEffect, reporter)
    checkInheritedEffect(tool, reached, ofEffect, reporter)
    const statements = select(this.#shared, tool)
    this.#statementsById.set(tool.id, statements)
    return curateLocalTool(tool, statements, { schemas: {}, reporter, originOf: this.#originOf })
  }

  /** The statement comes back as it holds for these tools: a key may name a tool in one API, and be a tag in another. */
  #match(statement: Statement, among: Tool[], apiName: string | undefined): { tools: Tool[]; statement: Statement } {
    const scope = this.#scopes.get(statement)
    if (scope !== undefined && scope !== apiName) return { tools: [], statement }
    try {
      const { tools, isExact } = matchKey(among, statement.key.slice(scope === undefined ? 0 : scope.length + 1))
      if (tools.length > 0) this.#used.add(statement.impliedBy ?? statement)
      statement.isExact ||= isExact
      return { tools, statement: { ...statement, isExact } }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      this.#used.add(statement)
      this.#project.reporter.error('invalid-rule', error.message, statement.place())
      return { tools: [], statement }
    }
  }

  #locate(where: Where | undefined): ReturnType<OriginFinder> {
    // An address may hold a secret.
    if (!where || isUrl(where.file)) return {}
    const { line } = this.#locatorFor(where.file)(NO_PROBLEM, { ...where, atKey: true })
    return { file: path.relative(this.#project.root, where.file).replaceAll(path.sep, '/'), ...(line && { line }) }
  }
}

const isCommand = (tool: Tool): boolean => !isOfApi(tool) && !kindTraits(tool).calls
