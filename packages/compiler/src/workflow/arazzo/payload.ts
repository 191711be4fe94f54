import { type Endpoint, ExpressionError, MAX_VALUE_DEPTH, parsePointer, type Template, toTemplate } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import type { SourceNode } from '../../authored/node.js'
import { located, readTextTemplate } from '../../authored/values.js'
import { essenceOf } from '../../openapi/media-types.js'
import { EMBEDDED, readText, readValue, refuse } from './expressions.js'

/** In a JSON template: a string, or else an expression or a long integer that stands outside any. */
const JSON_PIECE = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|${EMBEDDED.source}|(?<![\\d.-])-?\\d{16,}(?![\\d.eE])`, 'g')

export function readRequestBody(node: SourceNode, endpoint: Endpoint | undefined): Template | undefined {
  if (!node.isSet || !node.hasShape('a request body', ['contentType', 'payload', 'replacements'])) return undefined
  const declared = endpoint?.request_body?.content_type
  const written = node.get('contentType').text()
  if (declared && written && essenceOf(written) !== essenceOf(declared)) {
    node
      .get('contentType')
      .warn('content-type', `The body is sent as ${declared}, which is this operation's media type in the skill.`)
  }
  const base = readPayload(node.get('payload'), written ?? declared ?? 'application/json')
  const replace = node
    .get('replacements')
    .items()
    .flatMap((entry) => readReplacement(entry) ?? [])
  if (replace.length === 0) return base
  if (base && ('text' in base || ('literal' in base && typeof base.literal === 'string'))) {
    return refuse(node.get('replacements').key, 'A replacement in a payload that is not JSON or a form')
  }
  return located({ base: base ?? { fields: {} }, replace }, node)
}

export function readPayload(node: SourceNode, contentType: string): Template | undefined {
  if (!node.isSet) return undefined
  if (typeof node.value !== 'string') return readValue(node)
  return readTextTemplate(node, (text) => readSerialised(text, contentType))
}

/** A payload written as text is taken apart, so that a value with a quote or an ampersand stays one value. */
function readSerialised(text: string, contentType: string): Template {
  const plain = readText(text)
  const isStructured = /json|form/i.test(contentType)
  if ('ref' in plain) return plain
  if (isStructured && /^\s*[{["]/.test(text)) return toTemplate(parseJsonTemplate(text), readField)
  if (/urlencoded/i.test(contentType)) return readForm(text)
  return 'text' in plain && /xml|html/i.test(contentType) ? { ...plain, escape: 'xml' } : plain
}

function parseJsonTemplate(text: string): unknown {
  try {
    return JSON.parse(text.replace(JSON_PIECE, (piece) => (piece.startsWith('"') ? piece : JSON.stringify(piece))))
  } catch (error) {
    throw new ExpressionError(`This payload is not JSON: ${messageOf(error)}`)
  }
}

function readForm(text: string): Template {
  const form = new URLSearchParams(text.trim())
  const fields = [...form.keys()].map((name) => {
    const values = form.getAll(name)
    return [name, values.length > 1 ? values : values[0]]
  })
  return toTemplate(Object.fromEntries(fields), readField)
}

/** An expression that fills a whole string keeps its type. */
function readField(text: string): Template {
  const template = readText(text)
  const [only, ...others] = 'text' in template ? template.text : []
  return typeof only === 'object' && others.length === 0 ? { ref: only } : template
}

function readReplacement(node: SourceNode): { path: string[]; value: Template } | undefined {
  if (!node.hasShape('a replacement', ['target', 'value'])) return undefined
  const target = node.get('target').value === '' ? node.get('target') : node.required('target')
  const pointer = target.text() ?? ''
  if (/^\/\/|^[^/]|\[(@|\d+\])|\/@|text\(\)/.test(pointer)) {
    return refuse(target, 'An XPath or JSONPath target', 'Use a JSON Pointer, such as /pet/name.')
  }
  const path = parsePointer(pointer)
  if (path.length > MAX_VALUE_DEPTH) return target.mustBe(`at most ${MAX_VALUE_DEPTH} levels deep`)
  return { path, value: readValue(node.get('value')) }
}
