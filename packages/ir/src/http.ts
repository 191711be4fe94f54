// What it takes to put an operation on the wire. Generated clients carry a copy, so this file imports nothing.

export type ParamLocation = 'path' | 'query' | 'header' | 'cookie' | 'querystring' | 'variable'

/** OpenAPI's styles, and `tabDelimited` for Swagger's `tsv`. The delimited ones also occur in paths and headers. */
export type ParamStyle =
  'simple' | 'label' | 'matrix' | 'form' | 'cookie' | 'spaceDelimited' | 'pipeDelimited' | 'tabDelimited' | 'deepObject'

/** How one value is written. An absent field has OpenAPI's default. */
export interface Serialization {
  style?: ParamStyle
  explode?: boolean
  allow_reserved?: boolean
  /** Nested values are named as in `pairs[0].name`, which no OpenAPI style expresses. */
  dotted?: true
  /** The document does not say how to write the objects inside the value, so a call may not give one. */
  unstyled?: true
  /** The value is written as this media type, and not by style. */
  content_type?: string
}

/** How the parts of a form or a multipart value are written. */
export interface PartsEncoding {
  /** By field. Except in `multipart/form-data`, parts are sent in this order. */
  encoding?: Record<string, FieldEncoding>
  /** For a list of parts: the first ones, and then all others. Only a list has `item_encoding`. */
  prefix_encoding?: FieldEncoding[]
  item_encoding?: FieldEncoding
}

export interface FieldEncoding extends Serialization, PartsEncoding {
  /** A part's own headers. Null stands for the name of its file or field. */
  headers?: Record<string, string | null>
}

export interface HttpParam extends Serialization {
  /** The name on the wire. */
  name: string
  location: ParamLocation
  /** The name among a tool's flat arguments: `name`, or an alias where that is taken or not allowed. */
  arg: string
  required: boolean
  /** For a `querystring` parameter that is a form: how its fields are written. */
  encoding?: Record<string, Serialization>
}

export interface BodyFormat extends PartsEncoding {
  content_type: string
  /** A string is the whole body, whatever the media type. */
  verbatim?: true
  /** A file of one of these media types is sent under its own. */
  file_types?: string[]
}

export type ValueKind = 'object' | 'list' | 'text' | 'file'

/** Another media type that an operation takes, and the values that are sent in it. */
export interface BodyAlternative extends BodyFormat {
  when: ValueKind
  /** For an object: the fields that it must give, and those that it must not. */
  with?: string[]
  without?: string[]
  /** The fields that it must not give as text. */
  without_text?: string[]
}

export interface HttpBody extends BodyFormat {
  required: boolean
  /** The first that suits a value takes the place of this format. */
  alternatives?: BodyAlternative[]
}

/** What a reply is said to hold, whatever its label: JSON, JSON if it is an object or a list, or text. */
export type ReplyForm = 'json' | 'structure' | 'text'

export interface HttpOperation {
  /** Upper case, except that a 3.2 `additionalOperations` key keeps its case. */
  method: string
  path: string
  params: HttpParam[]
  request_body: HttpBody | null
  /** A server set on the path or the operation, with its variables filled in. */
  server?: string
  /** The Accept header, from the media types of the successful responses. */
  accept?: string
  /** The media types that a call may choose among, with the argument `_accept`. */
  formats?: string[]
  /** Every parameter is then a variable, from which the protocol writes a body for the base URL itself. */
  protocol?: { kind: string }
}

/** One call's values by location and wire name. A `querystring` parameter's value lies in `query`. */
export interface RequestParts {
  path?: Record<string, unknown>
  query?: Record<string, unknown>
  headers?: Record<string, unknown>
  cookies?: Record<string, unknown>
  variables?: Record<string, unknown>
  body?: unknown
}

/** What came of a call. Only a write can be `unknown`: the backend may or may not have carried it out. */
export type Verdict = 'done' | 'failed' | 'unknown'

/** Why a reply with a 2xx status is no success: its body reports a failure, or is not the promised data. */
export type ReplyFault = 'OPERATION_FAILED' | 'UNEXPECTED_REPLY'

/** What an operation's document says of the top-level fields of a successful reply. */
export interface ReplyFacts {
  /** The values that only a failure has, by field. */
  refusals?: Record<string, unknown[]>
  /** The codes that stand for success, by field. */
  codes?: Record<string, string[]>
  /** The fields that hold the promised data, even if one is named like `status`. */
  own?: string[]
}
