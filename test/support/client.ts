import path from 'node:path'
import { emitClient } from '@x-cli/compiler/emit/client/index'
import { irOf } from './compile.js'
import { fixture, scratch, writeFiles } from './files.js'

export const DEPOT = fixture('client/openapi.yaml')

async function writeClientOf(ir, dir = scratch(), client = undefined) {
  const files = await emitClient(ir, client)
  writeFiles(dir, Object.fromEntries(files.map((file) => [file.path, file.content])))
  return dir
}

/** Writes a document's client into a folder, and returns that. */
export const writeClient = async (document, dir = scratch(), options = {}) =>
  writeClientOf(await irOf(document, options), dir, options.client)

export const importClientOf = async (ir, client = undefined) =>
  import(path.join(await writeClientOf(ir, scratch(), client), 'index.ts'))

export const importClient = async (document) => import(path.join(await writeClient(document), 'index.ts'))

/** Every page of an infinite query, as TanStack Query reads them. */
export async function readInfiniteQuery({ queryFn, initialPageParam, getNextPageParam }) {
  const pages = []
  for (let pageParam = initialPageParam; pageParam; pageParam = getNextPageParam(pages.at(-1)))
    pages.push(await queryFn({ pageParam }))
  return pages
}
