import { applyOverlay } from '@redocly/openapi-core/lib/bundle/apply-overlay.js'
import { BaseResolver, type Document as RedoclyDocument, Source } from '@redocly/openapi-core/lib/resolve.js'
import type { Overlay1Definition } from '@redocly/openapi-core/lib/typings/overlay.js'
import { didYouMean, isRecord } from '@x-cli/util'
import { paths } from 'jsonpath-rfc9535'
import type { Reporter, SourceFile, Where } from '../problems/problem.js'
import { at, type DocNode, descend, fieldsOf, itemsOf, rootOf, whereKeyOf, whereOf } from './doc-node.js'
import type { Document } from './document.js'
import { type Joined, joinDocument } from './join.js'
import { formatPointer, parsePointer } from './pointer.js'
import { References } from './references.js'

const ACTION_KEYS = ['target', 'description', 'update', 'copy', 'remove', '$ref']

/** The document after the overlays' actions, in order. The files' own data stays as it is. */
export async function applyOverlays(document: Document, overlays: SourceFile[], reporter: Reporter): Promise<Document> {
  const { files, allowRemote } = document
  let joined: Joined
  do joined = joinDocument(rootOf(document.source), new References(document))
  while (await files.catchUp())

  const source = { ...document.source, data: joined.data }
  for (const overlay of overlays) {
    for (const action of actionsOf(rootOf(overlay), reporter)) applyAction(source, action, reporter)
  }
  files.set(source.file, source)
  const moved = new Map([...joined.moved].map(([place, keys]) => [place, descend(rootOf(source), keys)]))
  return { source, files, allowRemote, moved, originOf: (where) => originOf(where, source.file, joined) }
}

function actionsOf(overlay: DocNode, reporter: Reporter): DocNode[] {
  const { overlay: version, actions } = fieldsOf(overlay)
  if (typeof version === 'object' || !/^1(\.\d+)*$/.test(String(version))) {
    reporter.error('bad-overlay', 'This is not an overlay: it needs "overlay: 1.0.0".', whereOf(at(overlay, 'overlay')))
  } else if (!Array.isArray(actions)) {
    reporter.error('bad-overlay', 'An overlay needs a list of "actions".', whereOf(at(overlay, 'actions')))
  } else return itemsOf(at(overlay, 'actions'))
  return []
}

/** One at a time, so that each target is checked against the document as the earlier actions left it. */
function applyAction(source: SourceFile, action: DocNode, reporter: Reporter): void {
  for (const key of Object.keys(fieldsOf(action))) {
    if (ACTION_KEYS.includes(key) || key.startsWith('x-')) continue
    reporter.warn(
      'unknown-key',
      `Unknown key "${key}" is ignored.${didYouMean(key, ACTION_KEYS)}`,
      whereKeyOf(at(action, key)),
    )
  }
  if (selectsNothing(source.data, fieldsOf(action).target)) {
    reporter.warn('unmatched-target', 'This target selects nothing in the document.', whereOf(at(action, 'target')))
  }
  const overlay = { ...action.source, data: { ...fieldsOf(rootOf(action.source)), actions: [action.value] } }
  const problems = applyOverlay(forRedocly(source), forRedocly<Overlay1Definition>(overlay), new BaseResolver())
  for (const { message, location } of problems) {
    const keysInAction = parsePointer(location[0]?.pointer ?? '').slice(2)
    reporter.error('bad-overlay', message, whereOf(descend(action, keysInAction)))
  }
}

function selectsNothing(data: unknown, target: unknown): boolean {
  try {
    return isRecord(data) && typeof target === 'string' && paths(data as never, target).length === 0
  } catch {
    // Applying the action reports a target that does not parse.
    return false
  }
}

const forRedocly = <Parsed>({ file, text, data }: SourceFile): RedoclyDocument<Parsed> => ({
  source: new Source(file, text),
  parsed: data as Parsed,
})

function originOf(where: Where, rootFile: string, { origins }: Joined): Where {
  for (let length = where.file === rootFile ? where.pointer.length : 0; length > 0; length--) {
    const origin = origins.get(formatPointer(where.pointer.slice(0, length)))
    if (origin) return { ...where, file: origin.file, pointer: [...origin.pointer, ...where.pointer.slice(length)] }
  }
  return where
}
