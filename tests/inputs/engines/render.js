// Renders each [template, contexts] pair on standard input with the engine that is named.
const engines = {
  handlebars(template) {
    const handlebars = require("handlebars");
    handlebars.registerHelper("eq", (left, right) => left === right);
    return handlebars.compile(template);
  },
  ejs: (template) => require("ejs").compile(template),
  nunjucks: (template) => (context) => require("nunjucks").renderString(template, context),
};
const jobs = JSON.parse(require("fs").readFileSync(0, "utf8"));
const compile = engines[process.argv[2]];
console.log(JSON.stringify(jobs.map(([template, contexts]) => contexts.map((context) => compile(template)(context)))));
