import path from 'node:path'
import { didYouMean, isRecord, loadJsonPath } from '@x-cli/util'
import type { JSONPathEnvironment } from 'json-p3'
import { heldReporter } from '../problems/held.js'
import type { Reporter, SourceFile, Where } from '../problems/problem.js'
import { at, type DocNode, descend, fieldsOf, itemsOf, rootOf, whereKeyOf, whereOf } from './doc-node.js'
import type { Document } from './document.js'
import { isUrl } from './file-kinds.js'
import { copyWithRefs, type Joined, joinDocument, rebasedRef } from './join.js'
import { type Action, ActionError, applyAction, type BeforeMerge } from './overlay-action.js'
import { referenceOpener } from './overlay-references.js'
import { formatPointer, parsePointer } from './pointer.js'
import { References } from './references.js'

const ACTION_KEYS = ['target', 'description', 'update', 'copy', 'remove', '$ref']

/** The document after the overlays' actions, in order. The files' own data stays as it is. */
export async function applyOverlays(document: Document, overlays: SourceFile[], reporter: Reporter): Promise<Document> {
  const { files, allowRemote } = document
  const joined = joinDocument(rootOf(document.source), new References(document))
  const source = { ...document.source, data: joined.data, isEdited: true as const }
  const open = referenceOpener(source, joined, document)
  const held = heldReporter()
  for (const overlay of overlays) {
    const jsonpath = await loadJsonPath()
    for (const action of actionsOf(rootOf(overlay), held)) runAction(source, action, jsonpath, open, held)
  }
  // A run that lacked a file is made again, and only the last one's reports count.
  if (await files.catchUp()) return applyOverlays(document, overlays, reporter)
  held.passTo(reporter)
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
function runAction(
  source: SourceFile,
  action: DocNode,
  jsonpath: JSONPathEnvironment,
  open: BeforeMerge,
  reporter: Reporter,
): void {
  for (const key of Object.keys(fieldsOf(action))) {
    if (ACTION_KEYS.includes(key) || key.startsWith('x-')) continue
    reporter.warn(
      'unknown-key',
      `Unknown key "${key}" is ignored.${didYouMean(key, ACTION_KEYS)}`,
      whereKeyOf(at(action, key)),
    )
  }
  try {
    const fields = fieldsOfAction(action)
    const update = rebasedUpdate({ ...at(action, 'update'), value: fields.update }, source.file)
    if (applyAction(source.data, { ...fields, update }, jsonpath, open) > 0) return
    reporter.warn('unmatched-target', 'This target selects nothing in the document.', whereOf(at(action, 'target')))
  } catch (error) {
    if (!(error instanceof ActionError)) throw error
    reporter.error('bad-overlay', error.message, whereOf(at(action, error.field)))
  }
}

/** An action with a `$ref` gives only the target of a reusable one. */
function fieldsOfAction(action: DocNode): Action {
  const { $ref, target, ...own } = fieldsOf(action)
  if ($ref === undefined) return { ...own, target }
  const beside = (['update', 'copy', 'remove'] as const).find((key) => key in own)
  if (beside) throw new ActionError(beside, `"${beside}" cannot stand beside "$ref".`)
  const isReusable = String($ref).startsWith('#/components/actions/')
  const reusable = descend(rootOf(action.source), parsePointer(String($ref)))
  if (!isReusable || !isRecord(reusable.value)) throw new ActionError('$ref', `There is no reusable action ${$ref}.`)
  return { ...fieldsOf(at(reusable, 'fields')), target }
}

function baseOf(overlay: SourceFile): string {
  const { $self } = fieldsOf(rootOf(overlay))
  if (typeof $self !== 'string') return overlay.file
  return isUrl($self) ? $self : path.resolve(path.dirname(overlay.file), $self)
}

/** A reference to a file starts at the overlay, and one with a fragment alone points into the document. */
const rebasedUpdate = (update: DocNode, to: string): unknown =>
  copyWithRefs(update, (ref, { key }) =>
    key === '$ref' && !ref.startsWith('#') ? rebasedRef(ref, baseOf(update.source), to) : ref,
  )

function originOf(where: Where, rootFile: string, { origins }: Joined): Where {
  for (let length = where.file === rootFile ? where.pointer.length : 0; length > 0; length--) {
    const origin = origins.get(formatPointer(where.pointer.slice(0, length)))
    if (origin) return { ...where, file: origin.file, pointer: [...origin.pointer, ...where.pointer.slice(length)] }
  }
  return where
}
