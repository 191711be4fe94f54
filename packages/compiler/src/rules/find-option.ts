// Options are code, so a place in them is found by where their keys are spelt, one after the other.

import { cached, ifPossible } from '@x-cli/util'
import type { Project } from '../load/inputs.js'
import { listBundlerConfigs, readText } from '../load/read.js'
import { linesOf } from '../problems/lines.js'
import type { Where } from '../problems/problem.js'

export type OptionFinder = (keys: string[]) => Where | undefined

/** `configFiles` are the config file and what it imports. Nothing is read until a place is asked for. */
export function createOptionFinder(configFiles: string[], { root, inputs }: Project): OptionFinder {
  const candidates = cached(() => {
    const files = new Set([...configFiles, ...listBundlerConfigs(root)])
    return [...files].flatMap((file) => ifPossible(() => ({ file, text: readText(file) })) ?? [])
  })
  return (keys) => {
    const fromEntry = keys.slice(keys.indexOf('operations') + 1)
    const entry = fromEntry[0] ?? ''
    const [best] = candidates('')
      .filter(({ text }) => offsetOf(entry, text, 0, true) !== undefined)
      .map((source) => ({ ...source, ...follow(keys, source.text) }))
      .sort((one, other) => other.found - one.found)
    if (!best) return undefined
    inputs.files.add(best.file)
    return { file: best.file, pointer: [], position: linesOf(best.text).positionAt(best.offset) }
  }
}

function follow(keys: string[], text: string): { offset: number; found: number } {
  let [offset, found] = [0, 0]
  for (const [index, key] of keys.entries()) {
    const from = found > 0 ? offset + 1 : 0
    const isLast = index === keys.length - 1
    const next = (isLast ? [from] : [from, 0]).map((start) => offsetOf(key, text, start, !isLast)).find(Boolean)
    if (next !== undefined) [offset, found] = [next, found + 1]
  }
  return { offset, found }
}

/** Where a text stands as an object's key, or else also as a string. */
function offsetOf(key: string, text: string, from: number, asKeyOnly: boolean): number | undefined {
  const literal = key.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const spelling = new RegExp(`(["'\`])${literal}\\1${asKeyOnly ? '\\s*:' : ''}|(?<![\\w$.*])${literal}\\s*:`, 'g')
  spelling.lastIndex = from
  return spelling.exec(text)?.index
}
