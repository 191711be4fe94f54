// A small API with personal data, and the rules of its owner.
import { documentWith } from './compile.js'

export const text = { type: 'string' }
export const json = (schema) => ({ content: { 'application/json': { schema } } })
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
export const param = (name, place = 'query', more = {}) => ({ name, in: place, required: true, schema: text, ...more })
/** `variable('TENANT')` is how a fixed value reads one. */
export const variable = (name) => `\${${name}}`

export const operation = (operationId, parameters = [], body = undefined, reply = json(ref('Customer'))) => ({
  operationId,
  parameters,
  ...(body && { requestBody: json(body) }),
  responses: { 200: { description: 'ok', ...reply } },
})

const [id, tenant] = [param('id', 'path'), param('tenantId')]

const Customer = {
  type: 'object',
  properties: {
    id: text,
    name: text,
    ssn: text,
    isAdmin: { type: 'boolean' },
    spouse: { type: 'object', properties: { name: text, ssn: text } },
  },
}

export const desk = (paths = {}, schemas = {}) =>
  documentWith(
    {
      '/customers/{id}': {
        get: operation('getCustomer', [id, tenant]),
        patch: operation('updateCustomer', [id, tenant], ref('Customer')),
        delete: operation('deleteCustomer', [id, tenant]),
      },
      '/customers/search': { post: operation('searchCustomers', [tenant], { type: 'object' }) },
      '/customers/{id}/refund': { post: operation('refund', [id, tenant]) },
      ...paths,
    },
    { components: { schemas: { Customer, ...schemas } } },
  )

export const DESK_RULES = {
  '*': { fixed: { tenantId: variable('TENANT') }, mask: ['**.ssn'] },
  'method:DELETE': { confirm: true },
  updateCustomer: { name: 'editCustomer', hide: ['body.isAdmin'] },
  refund: { workflowOnly: true },
  searchCustomers: { readOnly: true, select: ['id'] },
}

export const SSN = '078-05-1120'
export const ADA = { id: 'c1', name: 'Ada', ssn: SSN, spouse: { name: 'Bo', ssn: '219-09-9999' } }
