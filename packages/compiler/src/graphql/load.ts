// Reads SDL files, operation files, an introspection result or an endpoint into one schema.

import { didYouMean, isRecord, messageOf, resemblesSecret, splitOnce, valueAt } from '@x-cli/util'
import {
  type ASTNode,
  buildASTSchema,
  buildClientSchema,
  type DefinitionNode,
  type ExecutableDefinitionNode,
  GraphQLError,
  type GraphQLSchema,
  getIntrospectionQuery,
  type IntrospectionQuery,
  isExecutableDefinitionNode,
  isTypeDefinitionNode,
  isTypeExtensionNode,
  Kind,
  parse,
  printSchema,
  Source,
  specifiedScalarTypes,
  visit,
} from 'graphql'
import { isModuleFile, isUrl, looksLikeJson } from '../load/file-kinds.js'
import { findInputs, type Project } from '../load/inputs.js'
import { parseText } from '../load/parse.js'
import { readText } from '../load/read.js'
import { fetchText, publicUrl } from '../load/remote.js'
import type { Paths } from '../options.js'
import { type Reporter, reportFailure, SourceError, type Where } from '../problems/problem.js'

export interface Loaded {
  schema: GraphQLSchema
  /** The team's operations and their fragments. */
  executables: ExecutableDefinitionNode[]
  /** The URL that the schema was read from, if calls can go there. */
  endpoint: string | undefined
}

const locate = (
  source: Source | undefined,
  position: { line: number; column: number } | undefined,
): Where | undefined => source && { file: source.name, pointer: [], position }

export const locateNode = ({ loc }: ASTNode): Where | undefined =>
  locate(loc?.source, loc && { line: loc.startToken.line, column: loc.startToken.column })

export const locateError = ({ source, locations }: GraphQLError): Where | undefined => locate(source, locations?.[0])

/** Undefined, after a report, if there is no whole schema. */
export async function loadSchema(paths: Paths, project: Project): Promise<Loaded | undefined> {
  const { reporter } = project
  const given = [paths].flat()
  const urls = given.filter(isUrl)
  const files = await findInputs(
    given.filter((path) => !isUrl(path)),
    '**/*.{graphql,graphqls,gql}',
    project,
  )
  const definitions: DefinitionNode[] = []
  let isWhole = true
  for (const location of [...urls, ...files]) {
    try {
      definitions.push(...(await readDefinitions(location, project)))
    } catch (error) {
      reportFailure(error, reporter)
      isWhole = false
    }
  }
  const types = mergeTypes(definitions.filter((each) => !isExecutableDefinitionNode(each)))
  const schema = isWhole ? buildSchema(types, reporter) : undefined
  const endpoint = urls
    .filter(isWholeWithoutQuery)
    .map(publicUrl)
    .find((url) => !isSchemaFile(url))
  return schema && { schema, executables: definitions.filter(isExecutableDefinitionNode), endpoint }
}

const isSchemaFile = (url: string): boolean => /\/\/[^/]*\/.*[^/]\.(graphqls?|gql|json)$/i.test(url)

/** A query is never written out. Without one such as `?environment=staging`, calls could reach another backend. */
const isWholeWithoutQuery = (url: string): boolean =>
  [...new URLSearchParams(splitOnce(url, '?')[1]).keys()].every(resemblesSecret)

/** Only newer servers can be asked for their deprecated arguments, which the others never have. */
async function introspect(url: string): Promise<string> {
  const ask = (inputValueDeprecation: boolean): Promise<string> =>
    fetchText(url, undefined, JSON.stringify({ query: getIntrospectionQuery({ inputValueDeprecation }) }))
  const text = await ask(true).catch((error) => (/status 4(00|22)/.test(messageOf(error)) ? '' : Promise.reject(error)))
  return /"__schema"\s*:/.test(text) ? text : ask(false)
}

async function readDefinitions(location: string, { inputs }: Project): Promise<readonly DefinitionNode[]> {
  const file = isUrl(location) ? publicUrl(location) : location
  const where = { file, pointer: [] }
  if (!isUrl(location) && isModuleFile(location))
    throw new SourceError('not-graphql', 'A module is not read. Write its schema to a file, with printSchema.', where)
  const text = !isUrl(location) ? readText(location) : await (isSchemaFile(file) ? fetchText : introspect)(location)
  if (isUrl(location)) inputs.remoteTexts.set(file, text)
  if (/^\s*</.test(text)) throw new SourceError('not-graphql', 'This is a web page or XML, and no schema.', where)
  // An anonymous query begins with a brace too.
  const isJson = looksLikeJson(file, text) && !/^\s*\{\s*\w/.test(text)
  const sdl = isJson ? printIntrospection(parseText(file, text), where) : text
  try {
    return /^\s*[^\s#]/m.test(sdl) ? parse(new Source(sdl, file), { noLocation: isJson }).definitions : []
  } catch (error) {
    if (error instanceof RangeError) throw new SourceError('syntax', 'This is nested too deeply.', where)
    if (!(error instanceof GraphQLError)) throw error
    if (/^(openapi|swagger):/m.test(text)) throw new SourceError('not-graphql', OPENAPI_CURE, where)
    throw new SourceError('syntax', error.message.replace('Syntax Error', 'This is not GraphQL'), locateError(error))
  }
}

const OPENAPI_CURE = 'This is an OpenAPI document: give it under "openapi".'

function printIntrospection(json: unknown, where: Where): string {
  const result = valueAt(json, ['data']) ?? json
  if (isRecord(json) && (json.openapi ?? json.swagger)) throw new SourceError('not-graphql', OPENAPI_CURE, where)
  const said = valueAt(json, ['errors', '0', 'message'], (errors) => errors[0])
  if (said || !valueAt(result, ['__schema'])) {
    const cause = said ? `The server said: ${String(said)}` : 'It has no "__schema".'
    throw new SourceError('not-graphql', `This is no whole introspection result, so give an SDL file. ${cause}`, where)
  }
  try {
    return printSchema(buildClientSchema(result as IntrospectionQuery, { assumeValid: true }))
  } catch (error) {
    throw new SourceError(
      'not-graphql',
      `This introspection result is damaged. ${messageOf(error)}`.slice(0, 400),
      where,
    )
  }
}

/** Servers that join files let each declare `type Query` anew, or only extend it. The first then defines it. */
function mergeTypes(definitions: DefinitionNode[]): DefinitionNode[] {
  const defined = new Set<string>()
  const ordered = definitions.toSorted((a, b) => Number(isTypeExtensionNode(a)) - Number(isTypeExtensionNode(b)))
  return ordered.map((node) => {
    if (!isTypeDefinitionNode(node) && !isTypeExtensionNode(node)) return node
    const ending = defined.has(node.name.value) ? 'Extension' : 'Definition'
    defined.add(node.name.value)
    return { ...node, kind: node.kind.replace(/Definition$|Extension$/, ending) } as DefinitionNode
  })
}

/** The server has validated its schema, and may know directives that no file declares, as Apollo Federation does. */
function buildSchema(definitions: DefinitionNode[], reporter: Reporter): GraphQLSchema | undefined {
  const document = { kind: Kind.DOCUMENT, definitions } as const
  const declared = definitions.filter(isTypeDefinitionNode).map(({ name }) => name.value)
  const known = new Set([...declared, ...specifiedScalarTypes.map(({ name }) => name)])
  const unknown = new Set<string>()
  visit(document, {
    NamedType(node) {
      const name = node.name.value
      if (known.has(name) || unknown.has(name)) return
      unknown.add(name)
      const advice = didYouMean(name, known) || ` Add its file to "graphql", or declare it, as in "scalar ${name}".`
      reporter.error('unknown-type', `There is no type "${name}".${advice}`, locateNode(node))
    },
  })
  if (unknown.size > 0) return undefined
  try {
    const schema = buildASTSchema(document, { assumeValid: true })
    if (schema.getQueryType() ?? schema.getMutationType()) return schema
    reporter.error('not-graphql', 'What "graphql" names has no type Query. Give the schema too, beside any operations.')
  } catch (error) {
    reporter.error('not-graphql', messageOf(error), error instanceof GraphQLError ? locateError(error) : undefined)
  }
  return undefined
}
