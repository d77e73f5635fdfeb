# Files are chosen by name alone, since `types: [text]` would skip one saved as UTF-16.
# `require_serial` keeps a robots.txt and its expect file in one process.
# `always_run` is there because pre-commit passes neither a deleted file nor a link whose target
# changed. `verbose` shows the warnings of a hook that passes.

- id: robotslint
  name: robotslint
  description: Lint robots.txt and check its expect file.
  entry: robotslint check --hook
  language: python
  always_run: true
  files: '(^|/)((?i:((_|[^/.][^/]*\.|(prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat)[-_])?robots([-_.][^/]*)?\.te?xt([-_.](prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat))?(\.(j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl|template|in))?|robots([-_.][^/]*)?\.(njk|liquid)|robots\.(j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl|template|in)|robot\.txt)|((_|[^/.][^/]*\.|(prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat)[-_])?robots([-_.][^/]*)?|robot)\.expect)|(robots|robots\.txt\.get|(robots\.txt|([^/]*\.)?(robots\[\.\]txt|\[robots\.txt\]|robots\[\.txt\]|\[robots\.\]txt))(/(route|\+server|index))?)\.[cm]?[jt]sx?)$'
  exclude: (^|/)node_modules/
  types: []
  types_or: [file, symlink]
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: robotslint-fix
  name: robotslint --fix
  description: Lint robots.txt, and apply the fixes that change no verdict.
  entry: robotslint check --hook --fix
  language: python
  always_run: true
  files: '(^|/)((?i:((_|[^/.][^/]*\.|(prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat)[-_])?robots([-_.][^/]*)?\.te?xt([-_.](prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat))?(\.(j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl|template|in))?|robots([-_.][^/]*)?\.(njk|liquid)|robots\.(j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl|template|in)|robot\.txt)|((_|[^/.][^/]*\.|(prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat)[-_])?robots([-_.][^/]*)?|robot)\.expect)|(robots|robots\.txt\.get|(robots\.txt|([^/]*\.)?(robots\[\.\]txt|\[robots\.txt\]|robots\[\.txt\]|\[robots\.\]txt))(/(route|\+server|index))?)\.[cm]?[jt]sx?)$'
  exclude: (^|/)node_modules/
  types: []
  types_or: [file, symlink]
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: robotslint-fmt
  name: robotslint fmt
  description: Tidy the layout of robots.txt.
  entry: robotslint fmt
  language: python
  files: '(?i)(^|/)((_|[^/.][^/]*\.|(prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat)[-_])?robots([-_.][^/]*)?\.te?xt([-_.](prod|production|live|dist|default|example|sample|staging|stage|dev|development|preview|test|qa|uat))?(\.(j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl|template|in))?|robots([-_.][^/]*)?\.(njk|liquid)|robots\.(j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl|template|in)|robot\.txt)$'
  exclude: (^|/)node_modules/
  types: []
  types_or: [file, symlink]
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

# Always run, since pre-commit does not pass a deleted file, and deleting robots.txt opens a site.
- id: robotslint-diff
  name: robotslint diff
  description: Show what the commit blocks and opens. It always passes.
  entry: robotslint diff --hook
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: robotslint-build
  name: robotslint build
  description: Build and check the targets whose sources the commit touches.
  entry: robotslint check --hook --all-targets
  language: python
  always_run: true
  types: []
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
