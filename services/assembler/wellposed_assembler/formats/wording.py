"""The page furniture in each language: the words on a page that the paper does not bring."""

from dataclasses import dataclass, replace

from wellposed.solutions.move_wording import LINE_WORDS, LineWords
from wellposed.v1.item_pb2 import Item


@dataclass(frozen=True)
class Furniture(LineWords):
    """The words of one language. Names in braces are filled in by the page."""

    html_language: str
    untitled: str
    name: str
    group: str
    date: str
    instructions: str
    answer: str
    sheet: str
    page: str
    key: str
    seed: str
    level: str
    tags: str
    fingerprint: str
    comma: str
    already_normal: str
    normal_form: str
    discriminant: str
    determinant: str
    excluded: str
    discarded: str
    excess: str
    certified: str
    certified_with_stories: str
    model_statement: str
    model_story: str
    story_equation: str
    unshared: str
    shared: str

    def label(self, item: Item) -> str:
        """What a key must say of who wrote an item. For most items, nothing."""
        if not item.HasField("model_written"):
            return ""
        return self.model_story if item.model_written.story else self.model_statement

    def claiming(self, *, stories: bool) -> "Furniture":
        """These words, with no more claimed for a paper than is true of it."""
        return replace(self, certified=self.certified_with_stories) if stories else self


LANGUAGES = {
    "en": Furniture(
        **vars(LINE_WORDS["en"]),
        html_language="en",
        untitled="Worksheet",
        name="Name",
        group="Class",
        date="Date",
        instructions="Show your working, and write each answer on its line.",
        answer="Answer",
        sheet="Sheet {code}",
        page="Page {page} of {pages}",
        key="Answer key",
        seed="Seed {seed}",
        level="Level {level}",
        tags="Tags: {tags}",
        fingerprint="Fingerprint: {fingerprint}",
        comma=", ",
        already_normal="It is already in standard form.",
        normal_form="It reduces to {form}.",
        discriminant="The discriminant is {value}.",
        determinant="The determinant of the coefficients is {value}.",
        excluded="A denominator is zero at {values}, which cannot be a solution.",
        discarded="Discard {values}, which fits the reduced form but not the original.",
        excess=(
            'This sheet goes over the soft cap on "{tag}" by {count}: '
            "no sheet could stay within all its soft caps."
        ),
        certified="An independent verifier solved each problem again, exactly as it is printed.",
        certified_with_stories=(
            "An independent verifier solved each problem again. "
            "Of a model-written story, it solved the equation and not the words."
        ),
        model_statement="Model-written problem, with certified mathematics",
        model_story="Model-written story: mathematics certified, prose only cross-checked",
        story_equation="The story's equation",
        unshared="No problem is on two sheets.",
        shared="Problems that any two sheets have in common: at most {count}.",
    ),
    "zh": Furniture(
        **vars(LINE_WORDS["zh"]),
        html_language="zh-Hans",
        untitled="练习",
        name="姓名",
        group="班级",
        date="日期",
        instructions="请写出解题过程，并把答案填在横线上。",
        answer="答",
        sheet="卷号 {code}",
        page="第 {page} 页，共 {pages} 页",
        key="参考答案",
        seed="随机种子 {seed}",
        level="难度 {level}",
        tags="标签：{tags}",
        fingerprint="题目指纹：{fingerprint}",
        comma="，",
        already_normal="原题已是一般形式。",
        normal_form="整理得 {form}。",
        discriminant="判别式为 {value}。",
        determinant="系数行列式为 {value}。",
        excluded="当 {values} 时分母为零，不能作为解。",
        discarded="经检验，{values} 是增根，舍去。",
        excess="带有“{tag}”标签的题目比建议上限多 {count} 道：无法在满足全部建议上限的情况下组卷。",
        certified="每道题均已由独立的验证程序按卷面原题重新求解。",
        certified_with_stories=(
            "每道题均已由独立的验证程序重新求解。模型编写的应用题只验证了方程，未验证文字。"
        ),
        model_statement="模型编写的题目，数学内容已验证",
        model_story="模型编写的应用题：数学内容已验证，文字仅经交叉核对",
        story_equation="对应的方程",
        unshared="各卷题目互不重复。",
        shared="任意两份试卷至多有 {count} 道题相同。",
    ),
}
