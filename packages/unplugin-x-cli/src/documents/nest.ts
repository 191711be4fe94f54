// Nest's Swagger module does not look at interceptors, so it describes an upload without its files.
import { isRecord, valueAt } from '@x-cli/util'
import { listOperations, reportGaps } from './gaps.js'

const MULTIPART = 'multipart/form-data'
const FILES_KEY = 'x-upload-fields'
/** Where `@ApiExtension` keeps its values. */
const EXTENSIONS = 'swagger/apiExtension'
/** The keys under which Nest records an `@UploadedFile()` or `@UploadedFiles()` argument. */
const FILE_ARGUMENT = /^[89]:/
const FILE = { type: 'string', format: 'binary' }

type Schemas = Record<string, object>
type Class = { prototype: Record<string, unknown> }
type Modules = Map<string, { controllers: Map<unknown, { metatype: Class }> }>

/** Nest has loaded reflect-metadata. */
const metadata = Reflect as unknown as {
  getMetadata<Value>(key: string, target: unknown, property?: string): Value | undefined
  defineMetadata(key: string, value: unknown, target: unknown): void
}

/** Gives the tools `ticketsFindAll` and `ticketsFindAllV2`. The first version has no suffix, so a second renames nothing. */
export const operationIdFactory = (controller: string, method: string, version?: string): string =>
  [controller.replace(/Controller$/, ''), method, /^v?1$/.test(version ?? '') ? '' : version].filter(Boolean).join('_')

/** Makes the document, and adds the files of each route that has one of Nest's file interceptors. */
export function describeUploads<Document extends object>(app: object, createDocument: () => Document): Document {
  const modules = (app as { container: { getModules(): Modules } }).container.getModules()
  for (const { controllers } of modules.values()) for (const { metatype } of controllers.values()) markUploads(metatype)
  const document = createDocument()
  const unknown: string[] = []
  for (const { method, path, fields: operation } of listOperations(document)) {
    const files = operation[FILES_KEY] as Schemas | undefined
    delete operation[FILES_KEY]
    if (!files) continue
    if (Object.keys(files).length > 0) addFiles(operation, files, document)
    else if (!valueAt(operation, ['requestBody', 'content', MULTIPART])) unknown.push(`${method} ${path}`)
  }
  const cure = `Give each @ApiConsumes('${MULTIPART}'), and an @ApiBody with a field of { type: 'string', format: 'binary' }.`
  if (unknown.length === 0) return document
  return reportGaps(document, 'These routes take a file, but their tools have no argument for it', unknown, cure)
}

function markUploads(controller: Class): void {
  const listInterceptors = (target: unknown): Class[] => metadata.getMetadata('__interceptors__', target) ?? []
  for (let owner = controller.prototype; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value: handler }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof handler !== 'function' || name === 'constructor') continue
      const parameters = Object.keys(metadata.getMetadata('__routeArguments__', controller, name) ?? {})
      const takesFile = parameters.some((key) => FILE_ARGUMENT.test(key))
      const interceptors = [...(takesFile ? listInterceptors(controller) : []), ...listInterceptors(handler)]
      const files: Schemas = Object.assign({}, ...interceptors.map(readFileFields))
      if (!takesFile && Object.keys(files).length === 0) continue
      const extensions = metadata.getMetadata<object>(EXTENSIONS, handler)
      metadata.defineMetadata(EXTENSIONS, { ...extensions, [FILES_KEY]: files }, handler)
    }
  }
}

/** A file interceptor keeps its field names in a closure, so it is run as far as its call to Multer. */
function readFileFields(interceptor: Class): Schemas {
  const intercept = interceptor.prototype?.intercept
  const files: Schemas = {}
  if (typeof intercept !== 'function' || !String(intercept).includes('this.multer.')) return files
  function fields(list: { name: string; maxCount?: number }[]): never {
    for (const { name, maxCount } of list)
      files[name] = maxCount === 1 ? FILE : { type: 'array', items: FILE, maxItems: maxCount }
    throw new Error('The fields are known.')
  }
  const multer = {
    fields,
    single: (name: string) => fields([{ name, maxCount: 1 }]),
    array: (name: string, maxCount?: number) => fields([{ name, maxCount }]),
    any: () => fields([{ name: 'files' }]),
  }
  Promise.resolve(intercept.call({ multer }, { switchToHttp: () => ({}) })).catch(() => {})
  return files
}

/** The fields of `@Body()` stay beside the files, and so does a file that the team has described. */
function addFiles(operation: Record<string, unknown>, files: Schemas, document: object): void {
  const body = isRecord(operation.requestBody) ? operation.requestBody : {}
  const media = valueAt(body, ['content', MULTIPART]) ?? Object.values(body.content ?? {})[0]
  const given = valueAt(media, ['schema'])
  const reference = valueAt(given, ['$ref'])
  const resolved = typeof reference === 'string' ? valueAt(document, reference.split('/').slice(1)) : given
  const names = Object.keys(files)
  // A lone file is all that the route takes.
  const schema = isRecord(resolved) ? resolved : { required: names.length === 1 ? names : undefined }
  const properties = { ...(schema.properties as Schemas) }
  const lacking = names.filter((name) => !JSON.stringify(properties[name] ?? {}).includes('"binary"'))
  if (lacking.length === 0 && valueAt(body, ['content', MULTIPART])) return
  for (const name of lacking)
    properties[name] = { description: valueAt(properties[name], ['description']), ...files[name] }
  const content = { [MULTIPART]: { ...(media as object), schema: { ...schema, type: 'object', properties } } }
  operation.requestBody = { required: true, ...body, content }
}
