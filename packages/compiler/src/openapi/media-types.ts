export const JSON_TYPE = 'application/json'
export const FORM_TYPE = 'application/x-www-form-urlencoded'
export const MULTIPART_TYPE = 'multipart/form-data'
export const BYTES_TYPE = 'application/octet-stream'

/** A media type without its parameters, in lower case. */
export const essenceOf = (type: string): string =>
  type === JSON_TYPE ? type : (type.split(';')[0] as string).trim().toLowerCase()

export const isJson = (type: string): boolean => /[/+]json$/.test(essenceOf(type))
export const isMultipart = (type: string): boolean => essenceOf(type).startsWith('multipart/')
export const isFormData = (type: string): boolean => essenceOf(type) === MULTIPART_TYPE
export const isJsonPatch = (type: string): boolean => essenceOf(type).includes('json-patch')
export const isRison = (type: string): boolean => /[/+-]rison$/.test(essenceOf(type))
export const isForm = (type: string): boolean => essenceOf(type) === FORM_TYPE || isMultipart(type)
/** Leaves the choice to the sender. */
export const isOpen = (type: string): boolean => /^(\*|application)\/\*(\+json)?$/.test(essenceOf(type))

export const isTextual = (type: string): boolean =>
  /^text\/|[/+-](json|jsonl|ndjson|jsonlines|json-seq|xml|ya?ml|toml|graphql|sql|rison|javascript|jwt|urlencoded)$/.test(
    essenceOf(type),
  )

/** Whether it can stand in a header. */
export const isMediaType = (type: string): boolean => /^[\w*!#$&^.+-]+\/[\w*!#$&^.+-]+ *([;,][ -~]*)?$/.test(type)

const PREFERENCES: ((essence: string) => boolean)[] = [
  (essence) => essence === JSON_TYPE,
  (essence) => isJson(essence) && !isOpen(essence) && !isJsonPatch(essence),
  isJson,
  (essence) => essence === FORM_TYPE,
  isMultipart,
  isOpen,
  isTextual,
  () => true,
]

/** The types in the order that suits an agent: JSON, forms, text, then bytes. */
export function byPreference<Item>(items: readonly Item[], typeOf: (item: Item) => string): Item[] {
  if (items.length < 2) return [...items]
  const rank = (item: Item): number => PREFERENCES.findIndex((prefers) => prefers(essenceOf(typeOf(item))))
  return items.toSorted((a, b) => rank(a) - rank(b))
}
