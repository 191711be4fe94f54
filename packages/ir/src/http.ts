// What it takes to put an operation on the wire. Generated clients carry a copy, so this file imports nothing.

export type ParamLocation = 'path' | 'query' | 'header' | 'cookie' | 'querystring'

/** OpenAPI's styles, and `tabDelimited` for Swagger's `tsv`. The delimited ones also occur in paths and headers. */
export type ParamStyle =
  'simple' | 'label' | 'matrix' | 'form' | 'cookie' | 'spaceDelimited' | 'pipeDelimited' | 'tabDelimited' | 'deepObject'

/** How one value is written. An absent field has OpenAPI's default. */
export interface Serialization {
  style?: ParamStyle
  explode?: boolean
  allow_reserved?: boolean
  /** The value is written as this media type, and not by style. */
  content_type?: string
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

export interface HttpBody {
  required: boolean
  content_type: string
  /** By field, for form and multipart bodies. */
  encoding?: Record<string, Serialization>
}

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
}

/** One call's values by location and wire name. A `querystring` parameter's value lies in `query`. */
export interface RequestParts {
  path?: Record<string, unknown>
  query?: Record<string, unknown>
  headers?: Record<string, unknown>
  cookies?: Record<string, unknown>
  body?: unknown
}
