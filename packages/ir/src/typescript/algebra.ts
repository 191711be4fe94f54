/** A rendered type: the members of a union. None is `never`. */
export interface TypeText {
  members: string[]
  /** Whether a member is an intersection, which needs brackets before `[]`. */
  joined?: boolean
}

export const single = (text: string): TypeText => ({ members: [text] })

export const UNKNOWN = single('unknown')

export const isUnknown = (type: TypeText): boolean => type.members[0] === 'unknown'

export const print = (type: TypeText): string =>
  type.members.length > 1 ? type.members.join(' | ') : (type.members[0] ?? 'never')

export function union(types: TypeText[]): TypeText {
  if (types.length === 1) return types[0] as TypeText
  if (types.some(isUnknown)) return UNKNOWN
  const members = new Set<string>()
  for (const type of types) for (const member of type.members) members.add(member)
  return { members: [...members], joined: types.some(({ joined }) => joined) }
}

export function intersection(types: TypeText[]): TypeText {
  const known = types.filter((type) => !isUnknown(type))
  if (known.length <= 1) return known[0] ?? UNKNOWN
  const parts = new Set(known.map((type) => (type.members.length > 1 ? `(${print(type)})` : print(type))))
  return { members: [[...parts].join(' & ')], joined: true }
}

export const arrayOf = (item: TypeText): string =>
  item.members.length > 1 || item.joined ? `(${print(item)})[]` : `${print(item)}[]`
