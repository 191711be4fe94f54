import swaggerJsdoc from 'swagger-jsdoc'
import { checkRoutes } from 'unplugin-x-cli/frameworks'

const options = {
  definition: { openapi: '3.1.0', info: { title: 'Garden', version: '1' } },
  apis: ['src/**/*.js'],
}

export default checkRoutes(swaggerJsdoc({ ...options, failOnErrors: true }), options.apis)
