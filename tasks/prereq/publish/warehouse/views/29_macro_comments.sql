-- These stand apart from their macros because sqlfluff cannot parse them.
-- noqa: disable=PRS

comment on macro table edges_at is 'The direct edges of one collection at one level.';
comment on macro table prerequisites_of is 'Every item that any in a list of items needs, directly or not.';
comment on macro table dependents_of is 'Every item that needs any in a list of items, directly or not.';
comment on macro table edges_between is 'The edges on any chain that leads from one item to another.';
comment on macro table known_items is
'The items at a level that a learner knows, given a list of known concepts and resources, with all that those imply.';
comment on macro table best_lessons is 'Every item at a level with the best place to learn it, where it has one.';
comment on macro table learning_path is
'What to learn, in order, to reach a target, given a list of known items. total_minutes counts each resource once.';
comment on macro table next_steps is
'The items whose prerequisites are all known: first those that build on what is known, and that lead to most.';
