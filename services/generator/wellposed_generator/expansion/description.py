"""What a schema says beside its items."""

from wellposed.v1.pool_pb2 import SchemaInfo, Tag
from wellposed_generator.schema import Schema


def describe(schema: Schema) -> SchemaInfo:
    info = SchemaInfo(
        name=schema.name,
        title=schema.title,
        family=schema.family,
        tags=[Tag(name=tag.name, cap=tag.cap, soft=tag.soft) for tag in schema.tags],
    )
    for language, title in schema.titles:
        info.translations[language].title = title
    for language, prompt in schema.prompts:
        info.translations[language].prompt = prompt
    for reason in schema.reasons:
        for language, text in reason.translations:
            info.translations[language].reasons[reason.text] = text
    return info
