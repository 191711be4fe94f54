import path from 'node:path'
import { SourceError, type SourceFile } from '../problems/problem.js'
import { isUrl } from './file-kinds.js'
import { DocumentFiles } from './files.js'
import type { Project } from './inputs.js'

export interface Document {
  source: SourceFile
  files: DocumentFiles
}

/** Opens a file or a URL. Throws a SourceError. */
export async function openDocument(openapi: string, { root, inputs }: Project): Promise<Document> {
  const location = isUrl(openapi) ? openapi : path.resolve(root, openapi)
  const files = new DocumentFiles(location, inputs)
  if (!files.get(location)) await files.catchUp()
  const source = files.get(location) as SourceFile | SourceError
  if (source instanceof SourceError) throw source
  return { source, files }
}
