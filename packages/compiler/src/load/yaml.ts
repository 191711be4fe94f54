import { parseYaml } from '@redocly/openapi-core'
import { SourceError } from '../problems/problem.js'
import { MAX_NESTING } from './limits.js'

interface YamlFailure {
  reason?: string
  message: string
  mark?: { line: number; column: number }
}

/** YAML 1.2 with merge keys. */
export function parseYamlText(file: string, text: string): unknown {
  try {
    // Room above our own limit, whose message says more.
    return parseYaml(text, { maxDepth: MAX_NESTING * 2 })
  } catch (error) {
    const { reason, message, mark } = error as YamlFailure
    const position = { line: (mark?.line ?? 0) + 1, column: (mark?.column ?? 0) + 1 }
    throw new SourceError('syntax', `This is not valid YAML: ${reason ?? message}.`, { file, pointer: [], position })
  }
}
