import path from 'node:path'
import { valueAt } from '@x-cli/util'
import { SourceError, type SourceFile, type Where } from '../problems/problem.js'
import type { DocNode } from './doc-node.js'
import { isGraphqlFile, isModuleFile, isUrl } from './file-kinds.js'
import { DocumentFiles } from './files.js'
import type { Project } from './inputs.js'
import { checkBodySchemas } from './module-bodies.js'
import { parseText } from './parse.js'
import { publicUrl } from './remote.js'

export interface Document {
  source: SourceFile
  files: DocumentFiles
  allowRemote: boolean
  /** After overlays: the parts of other files that now stand in `source`, by the place that they came from. */
  moved?: ReadonlyMap<string, DocNode>
  /** After overlays or decorators: where a place in `source` was written. */
  originOf?(where: Where): Where
}

/** Opens a file, a module or a URL. Throws a SourceError. */
export async function openDocument(openapi: string, allowRemote: boolean, project: Project): Promise<Document> {
  const { root, inputs } = project
  const location = isUrl(openapi) ? openapi : path.resolve(root, openapi)
  const files = new DocumentFiles(location, inputs)
  if (isModuleFile(location)) files.set(location, await moduleSource(location, project))
  const source = await files.load(location)
  const isGraphql = source instanceof SourceError ? isGraphqlFile(location) : holdsGraphql(source)
  if (isGraphql) throw new SourceError('not-openapi', GRAPHQL_CURE, { file: publicUrl(location), pointer: [] })
  if (source instanceof SourceError) throw source
  return { source, files, allowRemote }
}

const GRAPHQL_CURE = 'This is GraphQL, and not an OpenAPI document: give it under "graphql".'

/** Some SDL is valid YAML too. */
const holdsGraphql = ({ text, data }: SourceFile): boolean =>
  !valueAt(data, ['openapi']) &&
  !valueAt(data, ['swagger']) &&
  /^(type|schema|query|mutation)\b[^\n:]*[{(]|"__schema"/m.test(text)

async function moduleSource(file: string, { inputs, reporter, moduleSettings }: Project): Promise<SourceFile> {
  const { runDocumentModule } = await import('./module-document.js')
  const { value, gaps, warnings } = await runDocumentModule(file, inputs.files, moduleSettings)
  for (const warning of warnings) reporter.warn('module-metadata', warning, { file, pointer: [] })
  if (typeof value === 'string') return { file, text: value, data: parseText(file, value) }
  checkBodySchemas(value, file, reporter)
  if (gaps) reporter.warn('incomplete-document', gaps, { file, pointer: [] })
  return { file, text: JSON.stringify(value), data: value }
}
