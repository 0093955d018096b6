# Table macros. A parameter hides a column of the same name, hence `in_collection` and `at_level`.
# Like the views, they must run in an analyst's DuckDB 1.x, which cannot read a stored `if()`.
models:
  - name: find_graph
    description: >-
      The collection and the level that typed names mean, or an error.
    config:
      parameters: [typed_collection, typed_level]

  - name: find_items
    description: >-
      The one item that each in a list of typed names means, or an error. A name may be an id, a title or an alias, in
      any case. With a null only_level, both levels are searched.
    config:
      parameters: [in_collection, preferred_level, only_level, typed_names]

  - name: edges_at
    description: >-
      The direct edges of one collection at one level.
    config:
      parameters: [in_collection, at_level]

  - name: walk_edges
    description: >-
      Every item that edges lead to, forwards or backwards, from a list of items that are spelt exactly.
    config:
      parameters: [in_collection, at_level, exact_names, is_backwards]

  - name: prerequisites_of
    description: >-
      Every item that any in a list of items needs, directly or not.
    config:
      parameters: [in_collection, at_level, targets]

  - name: dependents_of
    description: >-
      Every item that needs any in a list of items, directly or not.
    config:
      parameters: [in_collection, at_level, targets]

  - name: edges_between
    description: >-
      The edges on any chain that leads from one item to another.
    config:
      parameters: [in_collection, at_level, first_item, last_item]

  - name: known_items
    description: >-
      The items at a level that a learner knows, given a list of known concepts and resources, with all that those
      imply.
    config:
      parameters: [in_collection, at_level, known]

  - name: best_lessons
    description: >-
      Every item at a level with the best place to learn it, where it has one.
    config:
      parameters: [in_collection, at_level]

  - name: learning_path
    description: >-
      What to learn, in order, to reach a target, given a list of known items. total_minutes counts each minute of a
      resource once.
    config:
      parameters: [in_collection, at_level, target, known]

  - name: next_steps
    description: >-
      The items whose prerequisites are all known: first those that build on what is known, and that lead to most.
    config:
      parameters: [in_collection, at_level, known]
