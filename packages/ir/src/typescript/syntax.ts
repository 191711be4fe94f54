// The pieces of TypeScript's syntax through which a document's text stays text.

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u

/** Also what only recent Unicode allows in a name, which an older compiler would refuse. */
const NOT_IN_A_NAME = /[^\p{ID_Continue}]|[^\0-\uffff]|\p{Join_Control}|[\u30fb\uff65]/gu

export const literal = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)

export function propertyKey(name: string): string {
  if (/^[A-Za-z_$][\w$]*$/.test(name)) return name
  return IDENTIFIER.test(name) && name.search(NOT_IN_A_NAME) < 0 ? name : literal(name)
}

/** The runs of a text that may stand in a name. */
export const identifierWords = (text: string): string[] =>
  (/[^ -~]/.test(text) ? text.replace(NOT_IN_A_NAME, '_').match(/[^_]+/g) : text.match(/[A-Za-z\d]+/g)) ?? []

export const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1)

export const startAsName = (name: string): string =>
  /^[A-Za-z]/.test(name) || /^\p{ID_Start}/u.test(name) ? name : `_${name}`

/** `pet-owner` as `PetOwner`. Two names may give one result. */
export const typeName = (name: string): string => startAsName(identifierWords(name).map(capitalize).join(''))

const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/

const commentText = (text: string): string => text.trim().replaceAll('*/', '*\\/')

export const inlineComment = (text: string): string => `/* ${commentText(text).replace(/\s+/g, ' ')} */`

/** A JSDoc comment and its line break, or nothing for no text. */
export function docComment(text: string | undefined, indent = ''): string {
  const comment = text && commentText(text)
  if (!comment) return ''
  if (comment.search(LINE_BREAK) < 0) return `${indent}/** ${comment} */\n`
  let block = `${indent}/**\n`
  for (const line of comment.split(LINE_BREAK)) block += line === '' ? `${indent} *\n` : `${indent} * ${line}\n`
  return `${block}${indent} */\n`
}
