// Tells from the name of a field or a parameter whether its value is a secret.

const SECRET_NAME =
  /pass|pwd|secret|token|key|auth|session|cookie|credential|signature|csrf|xsrf|pin$|otp|密|口令|令牌/i
/** Narrower, since most keys and sessions among arguments are plain ids. */
const CREDENTIAL_NAME =
  /(pass(word|wd|phrase)|pwd|secret|token|(api|access|private|secret)[-_]?key|credentials?|authorization|cookie|密码|口令|令牌|密钥)(_?confirm(ation)?)?$/i
const CREDENTIAL_PART =
  /pass(word|wd|phrase)|pwd|secret|token$|(api|access|private)[-_]?key|credential|authorization|cookie|密码|口令|令牌|密钥/i

/** Each matches the words of a name that only look like a secret's. */
const LOOKALIKES = [
  /passenger|passage|passive|passed|bypass|compass|secretar|tokeni[sz]|author(?!i[sz])|footprint|密[度集]/g,
  /key(word|board|frame|space)|\b(mon|hoc|tur|hot)key/g,
  // A place in a listing: Google's pageToken and syncToken, AWS's NextToken, OData's $skiptoken.
  /\b(next)?(page|paging|pagination|next|prev|previous|cursor|continuation|sync|resume|scroll|skip|delta) ?(token|key)$/g,
  /\b(token|key) (cursor|next)$/g,
  // A language model's counts, such as OpenAI's max_tokens.
  /\b(max|min|n|num|total|input|output|prompt|completion|new|budget|reasoning|cached) ?tokens\b/g,
  /\b(sort|order|partition|foreign|project|issue|idempotency|cache|object|row|range|start) ?keys?$/g,
  // A fact about a secret, such as token_type.
  /^.*\b(type|count|limit|budget|name|length|size|format|method|mode|ttl|expiry|expires( at| in)?|enabled|policy)$/g,
]

function removeLookalikes(name: string): string {
  const words = name.replace(/(?<=[a-z\d])(?=[A-Z])|[-_.[\]]+/g, ' ').trim()
  return LOOKALIKES.reduce((rest, pattern) => rest.replace(pattern, ''), words.toLowerCase())
}

/** Errs towards a secret, so it suits a value that is configured. */
export const resemblesSecret = (name: string): boolean => SECRET_NAME.test(name)

export const namesSecret = (name: string): boolean => resemblesSecret(name) && resemblesSecret(removeLookalikes(name))

export const namesCredential = (name: string): boolean => CREDENTIAL_NAME.test(name) && namesSecret(name)

/** Also where more follows, as in `password_old`. */
export const mentionsCredential = (name: string): boolean => CREDENTIAL_PART.test(name) && namesSecret(name)
