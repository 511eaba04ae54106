"""The page furniture in each language: the words on a page that the paper does not bring."""

from dataclasses import dataclass

from wellposed.solutions.move_wording import LINE_WORDS, LineWords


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
    unshared: str
    shared: str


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
        unshared="各卷题目互不重复。",
        shared="任意两份试卷至多有 {count} 道题相同。",
    ),
}
